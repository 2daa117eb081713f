"""An editor for the tests, on pytest-lsp's client."""

import asyncio
from pathlib import Path

import pytest_asyncio
import pytest_lsp
from lsprotocol import types as lsp
from pygls.workspace import TextDocument

PATIENCE = 120


class Editor:
    def __init__(self, root):
        self.root = root
        self.client = pytest_lsp.make_test_lsp_client()
        self.texts = {}
        self.versions = {}
        self.published = []
        self.client.protocol.fm.features[lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = (
            lambda params: self.published.append(params)
        )

    async def start(self, *options, profile="neovim", encodings=None):
        await self.client.start_io("cudalint", "server", *options, cwd=self.root)
        offered = pytest_lsp.client_capabilities(profile)
        offered.general = lsp.GeneralClientCapabilities(position_encodings=encodings)
        params = lsp.InitializeParams(capabilities=offered, root_uri=self.root.as_uri())
        return await self.client.initialize_session(params)

    def uri(self, name):
        return (self.root / name).as_uri()

    def save(self, name, text):
        (self.root / name).write_text(text)

    def open(self, name, text):
        self.texts[name], self.versions[name] = text, 1
        item = lsp.TextDocumentItem(self.uri(name), "cuda", 1, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        self.texts[name] = text
        self.versions[name] += 1
        self.client.text_document_did_change(
            lsp.DidChangeTextDocumentParams(
                lsp.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name)),
                [lsp.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    def close(self, name):
        document = lsp.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))

    def history(self, name):
        """Each list of diagnostics that came for the present text."""
        return [
            list(each.diagnostics)
            for each in self.published
            if (each.uri, each.version) == (self.uri(name), self.versions[name])
        ]

    async def until(self, look):
        for _ in range(PATIENCE * 100):
            if found := await look():
                return found
            await asyncio.sleep(0.01)
        raise AssertionError(f"waited in vain; the last news: {self.published[-1:]}")

    async def sees(self, name, *codes):
        """Waits until the file has exactly these diagnostics, and returns them."""

        async def look():
            last = self.history(name)[-1:]
            return last and sorted(each.code for each in last[0]) == sorted(codes) and last

        return (await self.until(look))[0]

    async def apply(self, name, diagnostic, title):
        document = lsp.TextDocumentIdentifier(self.uri(name))
        context = lsp.CodeActionContext([diagnostic])
        offered = await self.client.text_document_code_action_async(
            lsp.CodeActionParams(document, diagnostic.range, context)
        )
        (action,) = (each for each in offered if each.title.startswith(title))
        text = TextDocument(self.uri(name), self.texts[name])
        for edit in action.edit.changes[self.uri(name)]:
            text.apply_change(lsp.TextDocumentContentChangePartial(edit.range, edit.new_text))
        self.change(name, text.source)

    async def hover(self, name, line, character):
        document = lsp.TextDocumentIdentifier(self.uri(name))
        params = lsp.HoverParams(document, lsp.Position(line, character))
        found = await self.until(lambda: self.client.text_document_hover_async(params))
        return found.contents.value

    def workers(self):
        """The processes below the server."""

        def below(process):
            lists = Path(f"/proc/{process}/task").glob("*/children")
            children = [int(child) for each in lists for child in each.read_text().split()]
            return children + [deeper for child in children for deeper in below(child)]

        return below(self.client._server.pid)


@pytest_asyncio.fixture
async def editor(tmp_path):
    root = tmp_path / "my project"
    (root / ".git").mkdir(parents=True)
    made = Editor(root)
    yield made
    if made.client._server:
        await asyncio.wait_for(made.client.shutdown_session(), PATIENCE)
        assert made.client._server.returncode == 0
        await made.client.stop()
