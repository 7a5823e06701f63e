// Loaded into every Node program in a sandbox. Node before 22.21 ignores the proxy variables, so there each connection
// to another host is pointed at a port of its own, which tunnels through the proxy.
"use strict";
if (!process.allowedNodeEnvironmentFlags.has("--use-env-proxy") && process.env.HTTPS_PROXY) {
  const net = require("net");
  const proxy = new URL(process.env.HTTPS_PROXY);
  const connect = net.Socket.prototype.connect;
  const isOwn = (host) => /^(.*\.)?localhost$|^127\.|^0\.0\.0\.0$|^::1?$/i.test(host);

  const tunnel = (client, target, fail) => {
    const far = net.connect({ host: proxy.hostname, port: proxy.port, allowHalfOpen: true });
    far.on("error", fail);
    client.on("error", () => far.destroy()).on("close", () => far.destroy());
    far.write(`CONNECT ${target} HTTP/1.1\r\nHost: ${target}\r\n\r\n`);
    far.once("data", (answer) => {
      const start = answer.indexOf("\r\n\r\n") + 4;
      if (!answer.toString().startsWith("HTTP/1.1 200")) return fail(new Error(answer.subarray(start).toString().trim()));
      client.write(answer.subarray(start));
      client.pipe(far).pipe(client);
    });
    for (const socket of [client, far]) socket.unref(); // The program's own socket decides when it may exit.
  };

  net.Socket.prototype.connect = function (...given) {
    const [options, callback] = Array.isArray(given[0]) ? given[0] : net._normalizeArgs(given);
    if (!options.host || !options.port || options.path || isOwn(options.host)) return connect.apply(this, given);
    const target = `${net.isIPv6(options.host) ? `[${options.host}]` : options.host}:${options.port}`;
    const relay = net.createServer({ allowHalfOpen: true }, (client) => {
      relay.close();
      tunnel(client, target, (error) => {
        // A `fetch` whose socket ends before it has sent anything is never answered, and Node then exits in silence.
        const fail = () => this.destroy(error);
        client.once("readable", fail);
        setTimeout(fail, 3000).unref();
      });
    });
    relay.listen({ port: 0, exclusive: true }).unref();
    const near = { ...options, host: "127.0.0.1", port: relay.address().port, family: 4 };
    return callback ? connect.call(this, near, callback) : connect.call(this, near);
  };
}
