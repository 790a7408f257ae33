package e2e

import (
	"testing"

	"beckon/internal/config"
	"beckon/internal/watest"
)

func TestANewOwnerLinksImportsAWebExportAndGetsAnAnswer(t *testing.T) {
	t.Parallel()
	for _, backend := range []config.Backend{config.BackendClaudeCLI, config.BackendAnthropic, config.BackendOpenAI} {
		t.Run(string(backend), func(t *testing.T) {
			r := &room{install: newInstall(t)}
			r.Owner, r.Dana = r.WhatsApp.Phone(), r.WhatsApp.NewMember("Dana", "15550100002")
			r.Group = r.WhatsApp.NewGroup("Swimmers", watest.Members(r.Dana))
			r.Run("init", "--preset", "assistant", "--name", "Claude")
			r.useBackend(backend)
			r.Login(watest.RefreshRegistration)
			r.Run("groups", "add", "Swimmers")
			contains(t, r.Run("import", r.Export(
				"[3/14/25, 8:01:10 AM] - Noa created this group",
				"[3/14/25, 8:03:01 AM] Noa: <image omitted> the locker code is 4812",
				"[3/14/25, 8:05:03 AM] Eli: [Forwarded] lockers are emptied on Fridays",
			)), "Added 2 of 2")

			r.Start().ModelSays("Noa said **4812**.")
			equal(t, "answer", r.ReplyTo(r.Dana.Says(r.Group, "@claude the locker code?")).Text, "🤖 Noa said *4812*.")
			contains(t, r.Prompt(), `"from":"Noa","sent":"image","text":"the locker code is 4812"`,
				`"from":"Eli","forwarded":true,"text":"lockers are emptied on Fridays"`)
		})
	}
}
