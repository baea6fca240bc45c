/** Listeners on the window that are all removed together. */
export function listeners(options: AddEventListenerOptions = {}) {
  const controller = new AbortController();
  return {
    on: <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, listener, { ...options, signal: controller.signal }),
    stop: () => controller.abort(),
  };
}
