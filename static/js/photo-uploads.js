// Sends photos to the site, one after another.

const words = () => document.querySelector("#picture-picker").dataset;
const about = (file, sentence) => sentence.replace("{name}", () => file.name);
// In turn, so that a visitor's first photo has started their session before the next is sent.
let queue = Promise.resolve();

export const isPicture = (file) =>
  file.type.startsWith("image/") || /\.(jpe?g|png|webp|gif|hei[cf]|svg)$/i.test(file.name);

/** Resolves to `{picture, address, name}`. An error's message is a sentence for the user. */
export function upload(file, onProgress) {
  const sent = queue.then(() => send(file, onProgress));
  queue = sent.catch(() => {});
  return sent;
}

// Not fetch, which cannot tell how much has been sent.
function send(file, onProgress) {
  if (file.size > Number(words().mostBytes)) throw new Error(about(file, words().tooLarge));
  const body = new FormData();
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  body.set("file", file);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", words().upload);
    request.setRequestHeader("X-Requested-With", "fetch");
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 200) resolve(JSON.parse(request.responseText));
      else reject(new Error(reasonFor(file, request)));
    };
    request.send(body);
  });
}

function reasonFor(file, request) {
  const known = { 403: words().signedOut, 413: words().tooLarge, 429: words().throttled }[request.status];
  const isExplained = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return isExplained && !known ? request.responseText : about(file, known ?? words().notSent);
}

/** The files of a drop, with those of its folders. Call it before the event has ended. */
export async function filesIn({ items }) {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  const found = dropped.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return (await Promise.all(found.map(filesUnder))).flat();
}

async function filesUnder(entry) {
  if (entry instanceof File) return [entry];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  // A folder is read in batches, until one is empty.
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve))).length; ) {
    for (const each of batch) if (!each.name.startsWith(".")) files.push(...(await filesUnder(each)));
  }
  return files;
}
