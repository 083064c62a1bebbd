import { type MutableRef, useLayoutEffect, useRef } from "preact/hooks";

/** A ref whose element is passed to `onResize` when it is mounted and whenever its size changes. */
export function useResizeObserver<Target extends HTMLElement>(
  onResize: (element: Target) => void,
): MutableRef<Target | null> {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => onResize(element));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return ref;
}
