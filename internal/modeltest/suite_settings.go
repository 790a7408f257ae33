package modeltest

import (
	"testing"

	"beckon/internal/config"
	"beckon/internal/model"
)

func (s Suite) effort(t *testing.T) {
	for setting, want := range map[config.Effort]string{config.EffortAuto: "low", "medium": "medium"} {
		s.run(t, "effort "+want, func(t *trial) {
			t.settings.Effort = setting
			t.answer()
			if got := t.server.Next().Effort; got != want {
				t.Errorf("asked for the effort %q", got)
			}
		})
	}
	s.run(t, "effort rejected", dropsARejectedEffortForGood)
}

func dropsARejectedEffortForGood(t *trial) {
	t.server.Default(func(sent Request) Reply {
		if sent.Effort == "low" {
			return Reply{Status: 400, Text: "effort: Input should be 'high'"}
		}
		return Reply{Text: "OK"}
	})
	backend := t.backend()
	if _, err := backend.Complete(t.Context(), suiteRequest(suitePrompt)); err != nil {
		t.Fatal(err)
	}
	before := len(t.server.Requests())
	if _, err := backend.Complete(t.Context(), suiteRequest(suitePrompt)); err != nil {
		t.Fatal(err)
	}
	if requests := len(t.server.Requests()) - before; requests != 1 {
		t.Errorf("the second call took %d requests", requests)
	}
}

// Workspaces checks a back end for Anthropic with a key that is not tied to one workspace.
func (s Suite) Workspaces(t *testing.T) {
	const workspace = "wrkspc_01heron"
	serve := func(sent Request) Reply {
		switch sent.Header.Get("Anthropic-Workspace-Id") {
		case workspace:
			return Reply{Text: "OK"}
		case "":
			return Reply{Status: 400, Text: "anthropic-workspace-id is required for this key"}
		}
		return Reply{Status: 404}
	}
	s.run(t, "right", func(t *trial) {
		t.server.Default(serve)
		t.settings.WorkspaceID = workspace
		t.answer()
	})
	for name, id := range map[string]string{"missing": "", "wrong": "wrkspc_01egret"} {
		s.run(t, name, func(t *trial) {
			t.server.Default(serve)
			t.settings.WorkspaceID = id
			// The picture must not get the blame.
			_, err := t.ask(suitePrompt, suitePicture())
			WantFault(t, err, model.FaultSetup, "model.workspace_id")
		})
	}
}
