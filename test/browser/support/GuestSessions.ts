import { waitFor } from '@faultline/test-support';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Session {
  backstageIdentity: { token: string; identity: { userEntityRef: string } };
}

/** Real sessions of several users from the guest provider, which signs in whoever its configuration names at the time. */
export class GuestSessions {
  /** For the portal's `configFiles`. The backend reads it again when it changes. */
  readonly configFile: string;

  private constructor(private readonly folder: string) {
    this.configFile = join(folder, 'guest.yaml');
  }

  static async create(): Promise<GuestSessions> {
    const sessions = new GuestSessions(
      await mkdtemp(join(tmpdir(), 'faultline-guests-')),
    );
    await sessions.name('user:default/guest');
    return sessions;
  }

  async of(userEntityRef: string, portalUrl: string): Promise<Session> {
    await this.name(userEntityRef);
    return waitFor(`a session of ${userEntityRef}`, async () => {
      const reply = await fetch(`${portalUrl}/api/auth/guest/refresh`, {
        headers: { 'X-Requested-With': 'XMLHttpRequest' },
      });
      const session: Session = await reply.json();
      return (
        session.backstageIdentity.identity.userEntityRef === userEntityRef &&
        session
      );
    });
  }

  dispose(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }

  private name(userEntityRef: string): Promise<void> {
    return writeFile(
      this.configFile,
      JSON.stringify({ auth: { providers: { guest: { userEntityRef } } } }),
    );
  }
}
