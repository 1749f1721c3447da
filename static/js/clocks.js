// Elements that tell the time. They set themselves going wherever a page swaps them in.

customElements.define("local-time", class extends HTMLElement {
  connectedCallback() {
    const time = this.querySelector("time");
    const day = this.dataset.parts === "time" ? {} : { day: "numeric", month: "short", year: "numeric" };
    // The browser's own variety of the page's language knows 20:15 from 8:15 pm.
    const page = document.documentElement.lang;
    const language = navigator.language.startsWith(page.slice(0, 2)) ? navigator.language : page;
    const parts = { ...day, hour: "numeric", minute: "2-digit", timeZoneName: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(language, parts);
  }
});

// It is given seconds and not a time, since this computer's clock may be wrong.
customElements.define("count-down", class extends HTMLElement {
  connectedCallback() {
    const end = Date.now() + this.dataset.seconds * 1000;
    this.timer = setInterval(() => {
      const left = Math.ceil((end - Date.now()) / 1000);
      const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      this.textContent = left > 0 ? clock : this.dataset.over;
      this.classList.toggle("is-over", left <= 0);
    }, 250);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }
});
