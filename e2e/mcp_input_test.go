package e2e

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"

	"beckon/internal/modeltest"
)

// mcpLines talks to "beckon mcp" line by line, as the SDK's client would never send a bad one.
type mcpLines struct {
	t       *testing.T
	send    io.Writer
	replies *bufio.Reader
}

func startMCP(t *testing.T, in *install) mcpLines {
	command := in.command("mcp")
	send, err := command.StdinPipe()
	must(t, err)
	replies, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	t.Cleanup(func() {
		must(t, send.Close())
		must(t, command.Wait())
	})
	lines := mcpLines{t, send, bufio.NewReader(replies)}
	lines.ask(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18",` +
		`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n" +
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return lines
}

func (m mcpLines) ask(line string) string {
	m.t.Helper()
	_, err := fmt.Fprintln(m.send, line)
	must(m.t, err)
	reply, err := m.replies.ReadString('\n')
	must(m.t, err)
	return reply
}

func (m mcpLines) call(tool, arguments string) string {
	m.t.Helper()
	const request = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`
	return m.ask(fmt.Sprintf(request, tool, arguments))
}

func TestMCPAnswersBadInputBrieflyAndGoesOn(t *testing.T) {
	in := newInstall(t)
	in.Import(plumberChat(in))
	client := startMCP(t, in)
	contains(t, client.ask("hello"), `"id":null,"error":{"code":-32700`)
	contains(t, client.ask(`{"jsonrpc":"2.0","id":1,`), "-32700")
	for _, line := range []string{"42", "[]", `{"id":1}`, strings.Repeat("x", 17<<20)} {
		contains(t, client.ask(line), "-32600")
	}
	huge := strings.Repeat("x", 300_000)
	for _, reply := range []string{
		client.call("recent_messages", `{"group":"`+huge+`"}`), client.call("get_digest", `{"date":"`+huge+`"}`),
		client.call("recent_messages", `{"limit":"`+huge+`"}`), client.call(huge, `{}`),
		client.ask(`{"jsonrpc":"2.0","id":1,"method":"` + huge + `"}`),
	} {
		equal(t, "the error is short", len(reply) < 1000, true)
	}
	contains(t, client.call("list_groups", `{}`), "Book club")
}

func TestMCPListsAMessageThatTheDigestNeverRead(t *testing.T) {
	in := newInstall(t)
	in.Import(in.Export("14/03/2023, 09:00 - Eve: morning walk", "14/03/2023, 18:00 - Eve: evening swim"))
	in.Model.Script(modeltest.Reply{Text: "Eve was out."})
	in.Run("digest", "--since", "2023-03-14", "--until", "2023-03-15")
	in.Import(in.Export("14/03/2023, 12:00 - Tom: lunch is cancelled"))
	day := startMCP(t, in).call("get_digest", `{"date":"2023-03-14"}`)
	contains(t, day, "Eve was out.")
	contains(t, day, "lunch is cancelled")
	lacks(t, day, "evening swim")
}

func TestNoOutputCarriesTerminalControls(t *testing.T) {
	in := newInstall(t)
	in.Import(in.Export("14/03/2023, 09:00 - Eve: ladder \u009b31m \u007f red"))
	outputs := []string{
		in.Run("export"), in.Run("search", "ladder", "--json"), startMCP(t, in).call("recent_messages", `{}`),
	}
	for _, output := range outputs {
		contains(t, output, `\u009b31m \u007f`)
	}
	for _, output := range append(outputs, in.Run("search", "ladder")) {
		equal(t, "has a control character", strings.ContainsAny(output, "\u009b\u007f"), false)
	}
}
