// Which of a folder's files are songs.

export const isSong = ({ name }) => /^[^.].*\.(mp3|m4a|aac|flac|ogg|oga|opus|wav|wma|aiff?)$/i.test(name);

export const pathsOf = (files) => files.map((file) => (file.webkitRelativePath || file.name).replace(/[\r\n]/g, " "));
