const SHOWN_MS = 4500;

let messages = $state.raw<string[]>([]);

export const toasts = {
  get messages() {
    return messages;
  },

  show(this: void, message: string) {
    if (messages.includes(message)) return;
    messages = [...messages.slice(-2), message];
    setTimeout(() => (messages = messages.filter((shown) => shown !== message)), SHOWN_MS);
  },
};
