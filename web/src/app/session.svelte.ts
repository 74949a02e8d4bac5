import { Api, type Credentials, type Invitation, ParlorError, type Session } from "@parlor/client";
import { recall, remember } from "./storage";

/** Who this browser is. All its tabs share one session. */
class BrowserSession {
  #current = $state.raw(load());
  /** The server stopped accepting the token, and the user has not yet been told. */
  expired = $state(false);
  /** Rises when the user may have become someone else, but not when a newcomer takes a name. */
  generation = $state(0);
  /** What the newcomer has typed. Undefined until the server has asked for it. */
  registrationCode = $state<string>();

  readonly user = $derived(this.#current?.user);
  readonly token = $derived(this.#current?.token);
  readonly api = $derived.by(() => {
    const { token } = this;
    const onUnauthorized = () => token === this.token && this.expire();
    return new Api({ url: location.origin, token, onUnauthorized });
  });

  /** Makes a guest of someone who is nobody yet. */
  async identify(name: string, invitation?: Invitation): Promise<void> {
    if (this.#current) return;
    try {
      this.#save(
        await this.api.createGuest(name.trim(), { invitation, registration_code: this.registrationCode }),
      );
    } catch (error) {
      if (error instanceof ParlorError && error.code === "registration_closed") this.registrationCode ??= "";
      throw error;
    }
  }

  async signUp(credentials: Credentials): Promise<void> {
    await this.identify(credentials.username);
    const user = await this.api.createAccount(credentials);
    if (this.#current) this.#save({ ...this.#current, user });
  }

  async logIn(credentials: Credentials): Promise<void> {
    this.#save(await this.api.logIn(credentials));
    this.generation++;
  }

  async logOut(): Promise<void> {
    await this.api.logOut();
    this.#save(undefined);
    this.generation++;
  }

  expire(): void {
    this.#save(undefined);
    this.expired = true;
  }

  /** Learns of changes made on another device. Out of reach of the server, the stored user will do. */
  async refresh(): Promise<void> {
    const { token } = this;
    const user = token && (await this.api.me().catch(() => undefined));
    if (user && token === this.token) this.#save({ token, user });
  }

  /** Follows another tab. */
  reload = () => {
    const before = this.token;
    this.#current = load();
    if (this.token === before) return;
    this.expired = false;
    this.generation++;
  };

  #save(session: Session | undefined): void {
    this.#current = session;
    this.expired = false;
    remember("session", session ? JSON.stringify(session) : null);
  }
}

export const session = new BrowserSession();

function load(): Session | undefined {
  try {
    const { token, user } = JSON.parse(recall("session") ?? "{}") as Partial<Session>;
    return token && user ? { token, user } : undefined;
  } catch {
    return undefined;
  }
}
