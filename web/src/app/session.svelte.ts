import { Api, type Credentials, type Invitation, ParlorError, type Session, type User } from "@parlor/client";
import { persist } from "./persist";
import { recall, remember } from "./storage";

/** Who this browser is. All its tabs share one session. */
class BrowserSession {
  #current = $state.raw(load());
  /** False while the server is asked whether this browser has a cookie, which outlasts its stored session. */
  ready = $state(this.#current !== undefined);
  /** The server stopped accepting the token, and the user has not yet been told. */
  expired = $state<false | "logged_out" | "banned">(false);
  /** Rises when the user may have become someone else, but not when a newcomer takes a name. */
  generation = $state(0);
  /** What the newcomer has typed. Undefined until the server has asked for it. */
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
    const recalled = await persist(() => this.api.recall()).catch(() => null);
    if (recalled && !this.#current) await this.#begin(recalled);
    this.ready = true;
  }

  /** Makes a guest of someone who is nobody yet. */
  async identify(name: string, invitation?: Invitation): Promise<void> {
    if (this.#current) return;
    await this.#register((registration_code) =>
      this.api.createGuest(name, { invitation, registration_code }),
    );
  }

  /** A guest keeps the name that they have. */
  async signUp(credentials: Credentials, name: string, invitation?: Invitation): Promise<void> {
    if (this.#current) return this.#update(await this.api.createAccount(credentials));
    await this.#register((registration_code) =>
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

  /** Learns of changes made on another device, and of a token that has ended. Out of reach of the server, the stored user will do. */
  async refresh(): Promise<void> {
    const user = this.token && (await this.api.me().catch(() => undefined));
    if (user) this.#update(user);
  }

  /** A socket's token was refused. Only HTTP says why. */
  async noteRefusal(): Promise<void> {
    const { token } = this;
    await this.refresh();
    if (token && token === this.token) this.#expire("unauthorized");
  }

  /** Follows another tab. */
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
