// A tap often changes what is under the finger, and the second tap of a double tap must not press that.
// Controls that people rightly tap quickly opt out with the attribute `data-repeatable`, on them or an ancestor.

const GUARD_MS = 450;
const BUTTONS = "button, a[href], summary, [role=button]";
const CONTROLS = `${BUTTONS}, label, input[type=checkbox], input[type=radio]`;

interface Tap {
  x: number;
  y: number;
  /** When the guard ends. It is timed from the first frame after the tap, which shows the tap's result. */
  until: number;
  target: Element;
}

const guarded = new WeakSet<Element>();
let lastTap: Tap | undefined;

/** A listener for the capture phase of every click. */
export function guardTaps(event: MouseEvent): void {
  const { target } = event;
  // A key press has no count of clicks, and a label passes its own click on to its field.
  if (event.detail === 0 || !(target instanceof Element) || isPassedOn(target)) return;
  const control = controlAt(target);
  // This uses the event's own time, since a slow phone may handle the second tap long after it was made.
  const isSecondTap = lastTap && event.timeStamp < lastTap.until && control === underFinger(lastTap);
  if (control && (isSecondTap || guarded.has(control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const tap = (lastTap = { x: event.clientX, y: event.clientY, until: Infinity, target });
  requestAnimationFrame(function follow() {
    tap.until = Math.min(tap.until, performance.now() + GUARD_MS);
    const [leftMs, control] = [tap.until - performance.now(), underFinger(tap)];
    if (tap !== lastTap || leftMs <= 0) return;
    if (control) guard(control, leftMs);
    requestAnimationFrame(follow);
  });
}

/** Guards the controls of a panel that appears by itself, perhaps just as the player taps that spot. */
export function guardNewControls(delayMs = 0): (panel: Element) => void {
  return (panel) => panel.querySelectorAll(CONTROLS).forEach((control) => guard(control, delayMs + GUARD_MS));
}

/** The control that a second tap on the same spot should not press. A checkbox may be tapped twice. */
function underFinger({ x, y, target }: Tap): Element | undefined {
  const control = controlAt(document.elementFromPoint(x, y));
  if (!control || control.closest("[data-repeatable]")) return undefined;
  return control.matches(BUTTONS) || control !== controlAt(target) ? control : undefined;
}

/** A dialog counts as a control, since a tap on its backdrop closes it. */
function controlAt(element: Element | null): Element | null {
  return element instanceof HTMLDialogElement ? element : (element?.closest(CONTROLS) ?? null);
}

function isPassedOn(target: Element): boolean {
  const tapped = lastTap?.target;
  return tapped !== target && tapped?.closest("label")?.control === target;
}

function guard(control: Element, ms: number): void {
  if (guarded.has(control)) return;
  const isMarked = !control.hasAttribute("aria-disabled") && !(control instanceof HTMLDialogElement);
  guarded.add(control);
  if (isMarked) control.setAttribute("aria-disabled", "true");
  setTimeout(() => {
    guarded.delete(control);
    if (isMarked) control.removeAttribute("aria-disabled");
  }, ms);
}
