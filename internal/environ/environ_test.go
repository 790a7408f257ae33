package environ

import (
	"slices"
	"testing"
)

func TestSecretsGoAndTheRestStays(t *testing.T) {
	got := WithoutSecrets([]string{
		"PATH=/bin", "NTFY_TOKEN=the-command's-own", "PGHOST=db", "BECKON_HOME=/data",
		"ANTHROPIC_API_KEY=s", "ANTHROPIC_CUSTOM_HEADERS=s", "CLAUDE_CODE_OAUTH_TOKEN=s", "OPENAI_API_KEY=s",
		"PGPASSWORD=s", "BECKON_MODEL_EXTRA_BODY=s", "BECKON_ALERT_URL=s", "BECKON_HEARTBEAT_URL=s",
		"BECKON_DATABASE=postgres://beckon:s@db/beckon?password=s&sslmode=require",
		"DATABASE_URL=postgresql://beckon:100%s@db/beckon",
	})
	want := []string{
		"PATH=/bin", "NTFY_TOKEN=the-command's-own", "PGHOST=db", "BECKON_HOME=/data",
		"BECKON_DATABASE=postgres://beckon@db/beckon?sslmode=require",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEmptyResultDoesNotMeanEverything(t *testing.T) {
	if WithoutSecrets([]string{"PGPASSWORD=s"}) == nil {
		t.Error("os/exec would pass on the whole environment")
	}
}
