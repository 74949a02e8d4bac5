// A tap often changes what is under the finger, and the second tap of a double tap must not press that.
// Controls that people rightly tap quickly opt out with the attribute `data-repeatable`, on them or an ancestor.

const GUARD_MS = 450;
const BUTTONS = "button, a[href], summary, [role=button]";
const CONTROLS = `${BUTTONS}, label, input[type=checkbox], input[type=radio]`;

interface Tap {
  x: number;
  y: number;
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
  guardWhatIsUnderFinger();
  const control = controlAt(target);
  if (control && guarded.has(control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  lastTap = { x: event.clientX, y: event.clientY, until: performance.now() + GUARD_MS, target };
  requestAnimationFrame(function follow() {
    if (guardWhatIsUnderFinger()) requestAnimationFrame(follow);
  });
}

/** An attachment for a panel that appears unasked, perhaps just as a finger comes down. */
export function guardNewControls(delayMs = 0): (panel: Element) => void {
  return (panel) => panel.querySelectorAll(CONTROLS).forEach((control) => guard(control, delayMs + GUARD_MS));
}

/** Says whether the last tap is still recent. */
function guardWhatIsUnderFinger(): boolean {
  if (!lastTap || lastTap.until <= performance.now()) return false;
  const control = controlAt(document.elementFromPoint(lastTap.x, lastTap.y));
  if (
    control &&
    !control.closest("[data-repeatable]") &&
    (control.matches(BUTTONS) || !wasTapped(control, lastTap))
  )
    guard(control, lastTap.until - performance.now());
  return true;
}

/** A dialog counts, since a tap on its backdrop closes it. */
function controlAt(element: Element | null): Element | null {
  return element instanceof HTMLDialogElement ? element : (element?.closest(CONTROLS) ?? null);
}

function wasTapped(control: Element, { target }: Tap): boolean {
  return control === controlAt(target);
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
