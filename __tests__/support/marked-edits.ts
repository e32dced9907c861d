/** Both versions of a text in which each edit is marked `«old¦new»`. */
export function versionsOf(text) {
  const EDIT = /«([^¦]*)¦([^»]*)»/g;
  return [`${text.replace(EDIT, "$1")}\n`, `${text.replace(EDIT, "$2")}\n`];
}
