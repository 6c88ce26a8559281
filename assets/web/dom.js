// Pages are described afresh after every change, and patched in place, so that focus and typing survive.
// Text only ever becomes a text node: nothing here parses markup.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: (Tag | string)[]}} Tag */
/** @typedef {Tag | string | number | false | null | undefined | any[]} Child */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * @param {string} name A tag with its classes, such as "button.big.green".
 * @param {Props | null} [props] Attributes; also `on…` handlers, `--…` variables, `key`, `value` and `checked`.
 * @param {Child[]} children
 * @returns {Tag}
 */
export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const names = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || undefined }, children: flatten(children) };
}

/**
 * @param {Element} parent
 * @param {Child} children
 */
export function render(parent, children) {
  const wanted = flatten([children]);
  wanted.forEach((child, index) => {
    const node = reusable(parent, index, child) ?? create(parent, child);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (typeof child !== "string") patch(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * A child that is left out stays as empty text, so that those after it keep their places.
 * @param {Child[]} children
 * @returns {(Tag | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (child === false || child === null || child === undefined) return "";
    return typeof child === "number" ? String(child) : child;
  });
}

/**
 * @param {Element} parent
 * @param {number} index
 * @param {Tag | string} child
 */
function reusable(parent, index, child) {
  /** @param {Node} node */
  const fits = (node) => {
    const was = drawn.get(node);
    return typeof child === "string" ? !was : was?.tag === child.tag && was.props.key === child.props.key;
  };
  const here = parent.childNodes[index];
  if (!here || fits(here)) return here;
  const keyed = typeof child !== "string" && child.props.key !== undefined;
  const later = keyed ? [...parent.childNodes].slice(index).find(fits) : undefined;
  if (!later && drawn.get(here)?.props.key === undefined) here.remove();
  return later;
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Tag} tag
 */
function patch(element, tag) {
  const was = drawn.get(element)?.props;
  drawn.set(element, tag);
  render(element, tag.children);
  for (const name of Object.keys({ ...was, ...tag.props })) {
    const value = tag.props[name];
    if (name === "value" || name === "checked") {
      // A finger may have changed these since they were last drawn.
      if (value !== undefined && String(Reflect.get(element, name)) !== String(value))
        Reflect.set(element, name, value);
    } else if (name === "key" || name === "created" || value === was?.[name]) continue;
    else if (name.startsWith("on")) Reflect.set(element, name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  if (!was) tag.props.created?.(element);
}
