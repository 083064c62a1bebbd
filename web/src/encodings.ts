// The text encodings that the page offers, besides UTF-8.

/** The browser decodes these: their tables would double the size of the WebAssembly module. */
export const BROWSER_ENCODINGS = ["shift_jis", "gb18030", "big5", "euc-kr"];

/** The first is what Excel writes in western Europe and the Americas. */
export const ENCODINGS = [
  ...["windows-1252", "utf-16", "utf-16be", "macintosh", "iso-8859-15", "iso-8859-2", "cp850"],
  ...[1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258].map((codePage) => `windows-${codePage}`),
  ...BROWSER_ENCODINGS,
];
