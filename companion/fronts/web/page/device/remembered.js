// Small facts about this device that outlast the page. A browser that keeps nothing forgets them, and no more.

export function remembered(name) {
  try {
    return localStorage.getItem(`domino ${name}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`domino ${name}`, value);
  } catch (error) {
    console.debug(error);
  }
}
