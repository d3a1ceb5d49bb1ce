import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import Provider from 'oidc-provider';
import type { Server } from '../server.js';

const CLIENT = { client_id: 'pisti', client_secret: 'a secret: 100%+' };
// The package's own pages load a font from the internet.
const SIGN_IN_PAGE = `<!doctype html><meta charset="utf-8"><title>Ay Oyun</title><form>
  <label>Ay Oyun account <input name="subject"></label>
  <button>Let me in</button><button name="cancel" value="1">Cancel</button></form>`;

/** A real OpenID Connect provider on loopback. It believes whatever account is typed. */
export class StudioProvider {
  readonly #http = createServer();
  settings: Record<string, string> = {};

  /** Starts the server too, as each must know the other's address. */
  async serve(server: Server): Promise<void> {
    await once(this.#http.listen(0, '127.0.0.1'), 'listening');
    const issuer = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
    const secretFile = join(server.data, 'oidc-secret');
    writeFileSync(secretFile, CLIENT.client_secret);
    this.settings = {
      PISTI_OIDC_ISSUER: issuer,
      PISTI_OIDC_CLIENT_ID: CLIENT.client_id,
      PISTI_OIDC_CLIENT_SECRET_FILE: secretFile,
      PISTI_OIDC_NAME: 'Ay Oyun',
    };
    await server.start(this.settings);

    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${server.url}/sign-in/provider`] }],
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      claims: { openid: ['sub', 'preferred_username'] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, preferred_username: sub }),
      }),
    });
    const answer = provider.callback();
    this.#http.on('request', (request, response) =>
      (request.url!.startsWith('/interaction/') ? signIn.bind(null, provider) : answer)(
        request,
        response,
      ),
    );
  }

  stop(): void {
    this.#http.close().closeAllConnections();
  }
}

async function signIn(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const typed = new URL(request.url!, provider.issuer).searchParams;
  const accountId = typed.get('subject');
  if (typed.has('cancel'))
    return provider.interactionFinished(request, response, { error: 'access_denied' });
  if (!accountId) return response.setHeader('Content-Type', 'text/html').end(SIGN_IN_PAGE);
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
  grant.addOIDCScope('openid');
  const consent = { grantId: await grant.save() };
  await provider.interactionFinished(request, response, { login: { accountId }, consent });
}
