const download = () => document.querySelector("#finished-pdf")?.click();

download();
document.body.addEventListener("htmx:afterSettle", download);

document.body.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  // The page goes on asking, so it carries on by itself when the server is back.
  document.querySelector("#offline").hidden = xhr.status > 0 && xhr.status < 500;
  if (xhr.status === 404) {
    document.querySelector("#deleted").hidden = false;
    for (const gone of document.querySelectorAll("#job, #back")) gone.remove();
  } else if (xhr.status >= 400 && xhr.status < 500) {
    // An ordinary visit explains the refusal.
    location.reload();
  }
});
