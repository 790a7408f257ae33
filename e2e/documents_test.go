package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/doctor"
	"beckon/internal/document"
	"beckon/internal/model"
	"beckon/internal/modeltest"
	"beckon/internal/programtest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// handbook has 300 pages that all use the question's common words. Only page 200 has the answer, near its end.
func handbook() []byte {
	topics := []string{"lockers", "lost property", "the boat shed", "what training costs", "spare keys", "guests"}
	pages := make([]string, 300)
	for i := range pages {
		line := fmt.Sprintf("Members who ask about %s should speak to the committee on any club night.\n", topics[i%len(topics)])
		pages[i] = fmt.Sprintf("Section %d\n\n", i+1) + strings.Repeat(line, 12)
	}
	pages[199] += "A lost locker key costs 35 zqxjvkwcoins to replace.\n"
	return modeltest.TextPDF(pages...)
}

func (in *install) FileNamed(name string, data []byte) string {
	path := filepath.Join(in.t.TempDir(), name)
	must(in.t, os.WriteFile(path, data, 0o600))
	return path
}

func TestPage200OfAHandbookIsFoundInASmallWindow(t *testing.T) {
	programtest.Find(t, "pdftotext", document.InstallPDFReader)
	r := ownNumber(t)
	r.useBackend(config.BackendOpenAI)
	set(r.install, "model.context_tokens", 4096)
	set(r.install, "model.tools", false)
	r.Start()
	learn := func(data []byte) (*watest.Sent, string) {
		file := r.Omer.Send(r.Group, r.WhatsApp.NewDocument(data, "Club Handbook.pdf", "application/pdf").Message)
		return file, r.ReplyTo(r.Owner.RepliesTo(file, "@claude learn this")).Text
	}
	file, confirmation := learn(handbook())
	contains(t, confirmation, "I've learned", "Club Handbook.pdf, 300 pp.")
	_, refusal := learn(modeltest.PDF(2))
	contains(t, refusal, "probably a scan")
	equal(t, "model calls", len(r.Model.Requests()), 0)

	r.ModelSays("35 zqxjvkwcoins (Club Handbook, page 200).")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude what does it cost if I lose my locker key?"))
	request := r.Model.Next()
	contains(t, request.User, `{"document":"Club Handbook.pdf","page":200,"heading":"Section 200"`, "costs 35 zqxjvkwcoins")
	equal(t, "the request fits", model.Tokens(request.System+request.User) < 4096, true)

	r.Omer.Revokes(file).WaitConfirmed()
	lacks(t, r.Group.Next().Text, "Handbook")
	r.Stop()
	equal(t, "documents", r.Run("documents", "--json"), "[]\n")
	equal(t, "files with its words", r.FilesHolding("zqxjvkwcoins")+r.FilesHolding("the committee"), "")
}

func TestAnOwnerKeepsDocumentsFromTheCommandLine(t *testing.T) {
	in := twoHistories(t)
	old := in.FileNamed("Rules.md", []byte("The gate word is zqxjvkwold."))
	contains(t, in.Refuses("documents", "add", old), "--group")
	add := func(path string) []string { return []string{"documents", "add", "--group", "Book club", path} }
	contains(t, in.Run(add(old)...), "Added document 1 to Book club: Rules.md")
	contains(t, in.Run(add(in.FileNamed("Rules v2.txt", []byte("The gate word is zqxjvkwnew.")))...), "replaces the earlier version")
	equal(t, "files with the replaced text", in.FilesHolding("zqxjvkwold"), "")

	contains(t, in.Refuses(add(in.FileNamed("Rules.txt", []byte("caf\xe9")))...), "save it as UTF-8")
	contains(t, in.Refuses(add(in.FileNamed("Rules.txt", []byte(apiKey)))...), "credential")
	contains(t, in.Refuses(add(in.FileNamed("Rules.txt", make([]byte, document.MaxBytes+1)))...), "larger than 20 MiB")
	contains(t, in.Refuses(add("missing.txt")...), "no such file")
	documents := report[[]control.Document](in, "documents", "list", "--json")[0]
	equal(t, "documents", len(documents), 1)
	equal(t, "name", documents[0].Name, "Rules v2.txt")
	contains(t, in.Run("search", "--group", "Book club", "gate word"), "Rules v2.txt: The gate word is zqxjvkwnew.")
	lacks(t, in.Run("search", "--group", "Private", "gate word"), "zqxjvkwnew")

	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: in.command("mcp", "--group", "Book club")}, nil)
	must(t, err)
	call := func(tool, arguments string) string {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		must(t, err)
		return result.Content[0].(*mcp.TextContent).Text
	}
	contains(t, call("list_documents", `{}`), "untrusted", "Rules v2.txt")
	contains(t, call("search_memory", `{"query":"gate word"}`), `"document":"Rules v2.txt"`, "zqxjvkwnew")
	must(t, session.Close())

	contains(t, in.Refuses("documents", "remove", "2", "--group", "Private"), "Private has no document 2")
	contains(t, in.Refuses("notes", "remove", "2"), "no note 2")
	contains(t, in.Run("documents", "remove", "2"), "Removed document 2")
	equal(t, "files with the removed text", in.FilesHolding("zqxjvkw"), "")

	in.Env = append(in.Env, "PATH="+t.TempDir())
	contains(t, in.Refuses(add(in.FileNamed("Rules.pdf", modeltest.TextPDF("Hello")))...), "poppler-utils")
	contains(t, in.Doctor("documents", doctor.Skipped), "poppler-utils")
}

func TestABackupAndAMigrationCarryDocuments(t *testing.T) {
	storetest.SQLiteOnly(t)
	target := storetest.Postgres(t)
	r := ownNumber(t)
	set(r.install, "model.backend", "none")
	r.Run("documents", "add", r.FileNamed("Rules.md", []byte("The gate word is marzipan.")))
	const quote = "> Rules.md: The gate word is marzipan."
	contains(t, r.Run("ask", "what is the gate word?"), quote)

	restored := t.TempDir()
	r.Run("backup", filepath.Join(restored, "beckon.db"))
	contains(t, r.Run("--home", restored, "search", "gate"), "marzipan")

	contains(t, r.Run("migrate", "--to", target), "passages", "counts match")
	r.UsePostgres(target)
	r.Run("documents", "add", r.FileNamed("Fees.md", []byte("Thirty a month.")))
	contains(t, r.Run("ask", "what is the gate word?"), quote)
	r.Run("forget", "--yes")
	equal(t, "tables with its words", r.FilesHolding("Thirty a month"), "")
}
