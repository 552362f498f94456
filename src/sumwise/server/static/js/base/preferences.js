// What this browser remembers. The page works without it where storage is forbidden.

const remembered = new Map();

export function preference(name, storage = "localStorage") {
  try {
    return window[storage].getItem(`sumwise.${name}`) ?? "";
  } catch {
    return remembered.get(name) ?? "";
  }
}

export function prefer(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(`sumwise.${name}`, value);
  } catch {
    remembered.set(name, value);
  }
}
