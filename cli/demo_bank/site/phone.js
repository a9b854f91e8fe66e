// Stands for the customer's phone: it shows the text that the simulated bank has just sent.
const TEXT_MESSAGE = `
  <aside class="text-message" popover="manual" aria-label="Simulated phone">
    <div><span>Simulated phone · to <span class="to"></span></span><button type="button">Dismiss</button></div>
    <p><strong>Larkspur Bank</strong> <span class="text"></span></p>
  </aside>`;

const phone = document.querySelector("#phone");
const newest = async () => (await (await fetch("/site/phone")).json()).messages[0];
let shown = await newest();

document.addEventListener("banker-sign-out", () => phone.replaceChildren());
document.addEventListener("banker-reply", async () => {
  const message = await newest();
  if (message?.id === shown?.id) return;
  const isNew = message && (!shown || new Date(message.sent_at) > new Date(shown.sent_at));
  shown = message;
  phone.replaceChildren();
  if (isNew) {
    const notice = document.createRange().createContextualFragment(TEXT_MESSAGE);
    notice.querySelector(".to").textContent = message.to;
    notice.querySelector(".text").textContent = message.text;
    notice.querySelector("button").onclick = () => phone.replaceChildren();
    phone.append(notice);
    // The top layer keeps it above the chat, which fills a small screen.
    phone.firstElementChild.showPopover();
  }
});
