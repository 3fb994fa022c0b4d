// Finding and making elements. Text goes in only as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Leaves the same text alone, so that a click on it is not lost. @param {HTMLElement} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives an element these children, and keeps those that it has wherever they are the same. Focus and
 * clicks then survive a change beside them.
 * @param {Element} parent @param {Node[]} children
 */
export function update(parent, children) {
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(child);
    else if (old.isEqualNode(child)) return;
    else if (old instanceof Element && old.cloneNode().isEqualNode(child.cloneNode())) update(old, [...child.childNodes]);
    else old.replaceWith(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

const NOTICE_MILLISECONDS = 12000;
let noticeTimer = 0;

/** Says something over the map for a while. With no text, it takes that away. */
export function notify(text = "") {
  Object.assign(part("notice"), { textContent: text, hidden: !text, onclick: () => notify() });
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(notify, NOTICE_MILLISECONDS);
}

/** A cleared context that draws in CSS pixels. @param {HTMLCanvasElement} canvas */
export function blank(canvas, width = canvas.clientWidth, height = canvas.clientHeight, ratio = devicePixelRatio) {
  const [across, down] = [width, height].map((side) => Math.round(side * ratio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw");
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}
