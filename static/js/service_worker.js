// Shows a pushed notice while Shirma is closed, and opens the page that it names. It keeps no page.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: Boolean(tag), data: url }));
});

// Not every browser tells the old subscription with this event, so the page has left a copy.
async function renew({ oldSubscription, newSubscription }) {
  const kept = await caches.open("push");
  const old = (await (await kept.match("/subscription"))?.json()) ?? oldSubscription?.toJSON();
  if (!old) return;
  const applicationServerKey = old.serverKey
    ? Uint8Array.from(old.serverKey)
    : oldSubscription.options.applicationServerKey;
  const fresh =
    newSubscription ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  const { endpoint, keys } = fresh.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, old_endpoint: old.endpoint, old_auth: old.keys.auth });
  const answer = await fetch("/notices/renew", { method: "POST", body });
  if (answer.ok) await kept.put("/subscription", new Response(JSON.stringify({ ...old, endpoint, keys })));
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

async function open(address) {
  const wanted = new URL(address || "/", location.origin);
  const pages = await clients.matchAll({ type: "window" });
  const page = pages.find((one) => new URL(one.url).pathname === wanted.pathname);
  if (!page) return clients.openWindow(wanted);
  await page.navigate(wanted);
  return page.focus();
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
