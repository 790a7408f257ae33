package claudecli

import (
	"errors"
	"testing"

	"beckon/internal/model"
	"beckon/internal/modeltest"
)

func TestInspectFindsTheCredentialWithoutACall(t *testing.T) {
	t.Parallel()
	for want, prepare := range map[Credential]func(*rig){
		CredentialKey:   func(*rig) {},
		CredentialToken: func(r *rig) { r.withoutKey(); r.environ = append(r.environ, tokenVariable+"="+madeUpAccess) },
		CredentialLogin: (*rig).logIn,
		"":              (*rig).withoutKey,
	} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			r := newRig(t, modeltest.Claude(t))
			prepare(r)
			found, err := r.open().Inspect(t.Context())
			if found.Credential != want || found.Path != r.settings.Command || checkVersion(found.Version) != nil {
				t.Errorf("found %+v: %v", found, err)
			}
			if failure, failed := errors.AsType[*model.Error](err); failed != (want == "") || failed && failure.Fault != model.FaultAuth {
				t.Errorf("the error is %v", err)
			}
			if requests := r.server.Requests(); len(requests) > 0 {
				t.Errorf("the model got %d requests", len(requests))
			}
		})
	}
}
