const download = () => document.querySelector("#finished-pdf")?.click();

download();
document.body.addEventListener("htmx:afterSettle", download);
