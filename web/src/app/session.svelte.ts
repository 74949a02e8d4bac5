import { Api, type Credentials, type Invitation, ParlorError, type Session, type User } from "@parlor/client";
import { retryRead } from "./retry";
import { recall, remember } from "./storage";

/** The user of this browser. All its tabs share one session. */
class BrowserSession {
  #current = $state.raw(load());
  /** This is false while the session is being restored from the cookie, which outlasts local storage. */
  ready = $state(this.#current !== undefined);
  /** The server stopped accepting the token, and the user has not yet been told. */
  expired = $state<false | "logged_out" | "banned">(false);
  /** This increases when the user may have changed, but not when a newcomer becomes a guest. */
  generation = $state(0);
  /** The registration code that the newcomer has typed. It is undefined until the server has asked for one. */
  registrationCode = $state<string>();

  readonly user = $derived(this.#current?.user);
  readonly token = $derived(this.#current?.token);
  readonly api = $derived.by(() => {
    const { token } = this;
    const onUnauthorized = ({ code }: ParlorError) => token === this.token && this.#expire(code);
    return new Api({ url: location.origin, token, onUnauthorized });
  });

  async start(): Promise<void> {
    if (this.#current) {
      await this.refresh();
      return this.#keepInCookie();
    }
    const recalled = await retryRead(() => this.api.recall()).catch(() => null);
    if (recalled && !this.#current) await this.#begin(recalled);
    this.ready = true;
  }

  /** Creates a guest, unless the browser already has a user. */
  async identify(name: string, invitation?: Invitation, code?: string): Promise<void> {
    if (this.#current) return;
    await this.#register((registration_code = code) =>
      this.api.createGuest(name, { invitation, registration_code }),
    );
  }

  /** A guest keeps the name that they have. */
  async signUp(
    credentials: Credentials,
    name: string,
    invitation?: Invitation,
    code?: string,
  ): Promise<void> {
    if (this.#current) return this.#update(await this.api.createAccount(credentials));
    await this.#register((registration_code = code) =>
      this.api.signUp({ ...credentials, name, invitation, registration_code }),
    );
  }

  async logIn(credentials: Credentials): Promise<void> {
    await this.#begin(await this.api.logIn(credentials));
    this.generation++;
  }

  async continueFromDevice(code: string): Promise<void> {
    await this.#begin(await this.api.addDevice(code));
    this.generation++;
  }

  async rename(name: string): Promise<void> {
    this.#update(await this.api.rename(name));
  }

  async logOut(): Promise<void> {
    await this.api.logOut();
    this.#save(undefined);
    this.generation++;
  }

  /**
   * Fetches the user, to notice changes from another device or an ended token. If the server cannot be
   * reached, the stored user is kept.
   */
  async refresh(): Promise<void> {
    const user = this.token && (await this.api.me().catch(() => undefined));
    if (user) this.#update(user);
  }

  /** Handles a socket whose token was refused. Only an HTTP request gives the reason. */
  async noteRefusal(): Promise<void> {
    const { token } = this;
    await this.refresh();
    if (token && token === this.token) this.#expire("unauthorized");
  }

  /** Takes over the session that another tab has stored. */
  reload = () => {
    const before = this.token;
    this.#current = load();
    if (this.token === before) return;
    this.expired = false;
    this.generation++;
  };

  async #register(ask: (registrationCode?: string) => Promise<Session>): Promise<void> {
    try {
      await this.#begin(await ask(this.registrationCode));
    } catch (error) {
      if (error instanceof ParlorError && error.code === "registration_closed") this.registrationCode ??= "";
      throw error;
    }
  }

  async #begin(session: Session): Promise<void> {
    this.#save(session);
    this.registrationCode = undefined;
    await this.#keepInCookie();
  }

  /** After a failure, the next visit tries again. */
  async #keepInCookie(): Promise<void> {
    if (this.token) await this.api.remember().catch(() => {});
  }

  #update(user: User): void {
    if (this.#current?.user.id === user.id) this.#save({ ...this.#current, user });
  }

  #expire(code: string): void {
    this.#save(undefined);
    this.expired = code === "banned" ? "banned" : "logged_out";
  }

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
