// The paste box: takes a dropped file, checks sizes before sending, and says when the list changed.

const TYPING_PAUSE_MS = 350;

function watch(source) {
  const form = source.closest("form");
  const box = source.querySelector("textarea");
  const picker = source.querySelector("input[type=file]");
  const sizeError = source.querySelector("[data-size-error]");
  const maxBytes = Number(source.dataset.maxBytes);
  let pause;

  const textFits = () => new Blob([box.value]).size <= maxBytes;

  function say(message) {
    sizeError.textContent = message;
    sizeError.hidden = !message;
  }

  function announce() {
    clearTimeout(pause);
    say(textFits() ? "" : source.dataset.tooLarge);
    if (textFits()) source.dispatchEvent(new Event("list-changed", { bubbles: true }));
  }

  // Choices made for one source would misread the next.
  function startAfresh() {
    for (const select of form.querySelectorAll(".list-reading select")) select.value = "";
    form.querySelector(".reading-file")?.remove();
  }

  function takeFile() {
    const [file] = picker.files;
    if (file?.size > maxBytes) {
      picker.value = "";
      say(`${file.name} was not taken. ${source.dataset.tooLarge}`);
      return;
    }
    startAfresh();
    announce();
  }

  function holdBackIfTooLarge(event) {
    if (textFits()) return;
    event.preventDefault();
    say(source.dataset.tooLarge);
    if (event.type === "submit") box.focus();
  }

  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(announce, TYPING_PAUSE_MS);
  });
  picker.addEventListener("change", takeFile);
  // After Back, a browser can refill the fields of a fresh page without any event of theirs.
  addEventListener("pageshow", ({ persisted }) => {
    const switched = form.querySelector("[type=radio]:checked:not([checked])");
    if (!persisted && (switched || picker.files.length || box.value !== box.defaultValue)) announce();
  });
  form.addEventListener("submit", holdBackIfTooLarge);
  form.addEventListener("htmx:beforeRequest", holdBackIfTooLarge);
  form.addEventListener("htmx:responseError", ({ detail }) => {
    const why = detail.xhr.status === 429 ? "there have been too many" : "the site gave an error";
    say(`The preview is out of date, because ${why}. You can still send the form.`);
  });
  // Captured, so that the file is gone before a page's own listener sends the form.
  form.addEventListener("change", ({ target }) => {
    if (!target.closest(".list-reading")) return;
    if (target.matches("[data-forget-file]")) {
      picker.value = "";
      startAfresh();
      box.focus();
    }
    announce();
  }, { capture: true });

  source.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    source.classList.add("is-dropping");
  });
  source.addEventListener("dragleave", () => source.classList.remove("is-dropping"));
  source.addEventListener("drop", (event) => {
    source.classList.remove("is-dropping");
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    if (files.length > 1) return say("Drop one file at a time.");
    picker.files = files;
    takeFile();
  });
}

document.querySelectorAll(".list-source").forEach(watch);
