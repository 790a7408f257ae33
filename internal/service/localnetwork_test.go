package service

import (
	"strings"
	"testing"

	"beckon/internal/config"
)

// These addresses are only read, never dialled.
func TestWhichAddressesNeedConsentOnAMac(t *testing.T) {
	for address, want := range map[string]bool{
		"http://192.168.1.20:11434/v1":          true,
		"http://[fd00::1]:8000/v1":              true,
		"http://Studio.LOCAL./v1":               true,
		"http://nas:8000/v1":                    true,
		"postgres://u:secret@10.0.0.5/beckon":   true,
		"postgres://db.example.com,db.lan/b":    true,
		"postgres:///beckon?host=172.16.0.2":    true,
		"postgres:///beckon?host=/run/postgres": false,
		"":                                      false,
		"http://127.0.0.1:8000/v1":              false,
		"http://[::1]/v1":                       false,
		"http://localhost:8000/v1":              false,
		"http://100.64.0.7/v1":                  false,
		"https://local.example.com/v1":          false,
	} {
		settings := &config.Settings{Database: address}
		settings.Model.URL = address
		settings.Embeddings.URL = address
		settings.Speech.Transcribe.URL = address
		settings.Speech.Speak.URL = address
		warnings := localNetworkWarnings(settings)
		if want && len(warnings) != 5 || !want && len(warnings) != 0 {
			t.Errorf("%q gave %d warnings", address, len(warnings))
		}
		for _, warning := range warnings {
			if strings.Contains(warning.Detail+warning.Remedy, "secret") {
				t.Errorf("a warning holds the password: %+v", warning)
			}
		}
	}
}
