"""The outside services, on loopback: a real SMTP server, and stand-ins that keep the documented limits."""

import base64
import email
import email.policy
import json
import re
import secrets
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils

from tests.running import free_port

BOT_TOKEN, BOT_NAME = "4242:TEST-token_of-the-bot", "shirma_test_bot"


def from_base64(text):
    return base64.urlsafe_b64decode(text + "==")


def to_base64(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def link_in(text):
    return re.search(r"https?://\S+", text)[0]


class StandIn:
    """`failures` are answered first, one for each request: a status, a body, and maybe headers."""

    def __init__(self):
        self.port, self.failures, self.requests, self.is_down = free_port(), [], 0, False
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                stand_in.requests += 1
                if stand_in.is_down:
                    return
                status, answer, *headers = stand_in.answer(self.path, self.headers, body)
                with suppress(OSError):  # the server under test may have been killed meanwhile
                    self.send_response(status)
                    for name, value in dict(*headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(json.dumps(answer).encode())

            def log_message(self, *words):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.server.shutdown()
        self.server.server_close()


def telegram_error(status, description, **parameters):
    return status, {"ok": False, "error_code": status, "description": description, "parameters": parameters}


class Telegram(StandIn):
    def __init__(self):
        super().__init__()
        self.updates, self.messages, self.blocked, self.moved, self.broken_limits = [], [], set(), {}, []
        self.keeps_pace, self.has_webhook, self.longest_poll = True, False, 50
        self.poller, self.conflicts, self.next_update, self.news = None, 0, 100, threading.Condition()
        self.may_answer, self.is_holding = threading.Event(), False
        self.may_answer.set()

    def answer(self, path, headers, body):
        token, method = path.removeprefix("/bot").split("/")
        if token != BOT_TOKEN:
            return telegram_error(401, "Unauthorized")
        result = {
            "getMe": lambda: {"id": 4242, "is_bot": True, "username": BOT_NAME},
            "getUpdates": self.get_updates,
            "sendMessage": self.send_message,
            "answerCallbackQuery": lambda callback_query_id: True,
        }[method](**json.loads(body))
        return result if isinstance(result, tuple) else (200, {"ok": True, "result": result})

    def get_updates(self, offset, timeout, allowed_updates):
        if self.has_webhook:
            return telegram_error(409, "Conflict: can't use getUpdates method while webhook is active")
        with self.news:
            self.conflicts += self.poller is not None
            self.poller = this_poll = object()
            self.updates = [one for one in self.updates if one["update_id"] >= offset]
            self.news.notify_all()
            self.news.wait_for(lambda: self.updates or self.poller is not this_poll, min(timeout, self.longest_poll))
            if self.poller is not this_poll:
                return telegram_error(409, "Conflict: terminated by other getUpdates request")
            self.poller = None
            return [one for one in self.updates if one.keys() & set(allowed_updates)]

    def send_message(self, chat_id, text, link_preview_options, reply_markup=None, message_thread_id=None):
        self.is_holding = not self.may_answer.is_set()
        self.may_answer.wait(10)
        if self.failures:
            return self.failures.pop(0)
        if chat_id in self.blocked:
            return telegram_error(403, "Forbidden: bot was blocked by the user")
        if chat_id in self.moved:
            said = "Bad Request: group chat was upgraded to a supergroup chat"
            return telegram_error(400, said, migrate_to_chat_id=self.moved[chat_id])
        buttons = [button for row in (reply_markup or {}).get("inline_keyboard", ()) for button in row]
        if refusal := self.over_a_limit(chat_id, text, buttons):
            self.broken_limits.append(refusal)
            return refusal
        self.messages.append(
            {"chat": chat_id, "topic": message_thread_id, "text": text, "buttons": buttons, "time": time.monotonic()}
        )
        return {"message_id": len(self.messages)}

    def over_a_limit(self, chat, text, buttons):
        if not 0 < len(text.encode("utf-16-le")) // 2 <= 4096:
            return telegram_error(400, "Bad Request: message is empty or too long")
        if any(len(button["callback_data"].encode()) > 64 for button in buttons):
            return telegram_error(400, "Bad Request: BUTTON_DATA_INVALID")
        ages = [(time.monotonic() - one["time"], one["chat"] == chat) for one in self.messages]
        is_too_fast = (
            any(age < 1 and is_here for age, is_here in ages)
            or (chat < 0 and sum(age < 60 and is_here for age, is_here in ages) >= 20)
            or sum(age < 1 for age, _is_here in ages) >= 30
        )
        if self.keeps_pace and is_too_fast:
            return telegram_error(429, "Too Many Requests: retry after 1", retry_after=1)
        return None

    def happen(self, **update):
        with self.news:
            self.next_update += 1
            self.updates.append({"update_id": self.next_update, **update})
            self.news.notify_all()

    def message(self, chat, **more):
        kind = {"type": "group", "title": "The squad"} if chat < 0 else {"type": "private", "username": f"user{chat}"}
        return {"chat": {"id": chat, **kind}, "from": {"id": abs(chat), "language_code": "en"}, **more}

    def write(self, chat, text):
        self.happen(message=self.message(chat, text=text))

    def open_link(self, chat, link):
        ((code,),) = parse_qs(urlsplit(link).query).values()
        assert link.startswith(f"https://t.me/{BOT_NAME}?") and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", code)
        self.write(chat, f"/start@{BOT_NAME} {code}" if chat < 0 else f"/start {code}")

    def press(self, chat, button):
        self.happen(callback_query={"id": "1", "message": self.message(chat), "data": button["callback_data"]})

    def read(self, chat):
        """What has come to this chat since it was last read."""
        unread = [one for one in self.messages if one["chat"] == chat and not one.get("is_read")]
        for one in unread:
            one["is_read"] = True
        return [one["text"] for one in unread]


class PushService(StandIn):
    """It checks the sender's signature. Its one browser decrypts with a library that Shirma does not use."""

    def __init__(self):
        super().__init__()
        self.key, self.secret, self.notices = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16), []
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.endpoint = f"{self.url}/push/{secrets.token_hex(8)}"
        self.keys = {"p256dh": to_base64(point), "auth": to_base64(self.secret)}

    def answer(self, path, headers, body):
        if self.failures:
            return self.failures.pop(0)
        assert len(body) <= 4096 and int(headers["TTL"]) > 0 and headers["Content-Encoding"] == "aes128gcm"
        assert headers["Urgency"] == "high"
        token, self.senders_key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["Authorization"]).groups()
        self.check_signature(token)
        self.notices.append(json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret)))
        return 201, {}

    def check_signature(self, token):
        signed, _dot, signature = token.rpartition(".")
        halves = (int.from_bytes(from_base64(signature)[start : start + 32]) for start in (0, 32))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), from_base64(self.senders_key))
        key.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(from_base64(signed.split(".")[1]))
        assert claims["aud"] == self.url and claims["sub"].startswith("mailto:")
        assert 0 < claims["exp"] - time.time() <= 24 * 3600


class Discord(StandIn):
    def __init__(self):
        super().__init__()
        self.webhook, self.messages = f"{self.url}/api/webhooks/77/secret-of-the-webhook", []

    def answer(self, path, headers, body):
        message = json.loads(body)
        assert path.endswith("?wait=true") and message["allowed_mentions"] == {"parse": []}
        if self.failures:
            return self.failures.pop(0)
        if not 0 < len(message["content"]) <= 2000:
            return 400, {"code": 50035, "message": "Invalid Form Body"}
        self.messages.append(message["content"])
        return 200, {"id": str(len(self.messages))}


class MailServer:
    def __init__(self):
        self.port, self.letters, self.refusals = free_port(), [], {}
        self.url = f"smtp://127.0.0.1:{self.port}"

    def __enter__(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="mail.test")
        self.controller.start()
        return self

    def __exit__(self, *problem):
        self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        assert envelope.rcpt_tos == [letter["To"]]
        self.letters.append(letter)
        return "250 OK"
