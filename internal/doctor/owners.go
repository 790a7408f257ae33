package doctor

import (
	"context"
	"fmt"

	"beckon/internal/setup"
)

// checkOwnersNumbers warns of an owner's number that no member has, but that ends like a member's. The bot ignores an
// owner whose country code is missing without a word. Any other number passes, since an owner needn't be a member.
func (e *exam) checkOwnersNumbers(ctx context.Context) []Finding {
	db, err := e.openDatabase(ctx)
	if err != nil {
		return nil // That is for checkDatabase to report.
	}
	candidates, err := setup.ReadOwnerCandidates(ctx, db.Reader, e.settings)
	if err != nil {
		detail := fmt.Sprintf("The owners' numbers could not be checked: %v.", err)
		return warning(detail, `Run "beckon doctor database".`)
	}
	var findings []Finding
	for _, phone := range e.settings.Owners {
		alike := candidates.Check("+" + phone).Suggestions
		if len(alike) == 0 {
			continue
		}
		detail := fmt.Sprintf("No member has the owner's number +%s, but one has +%s.", phone, alike[0].Phone)
		remedy := "If that is the same person, correct owners in the settings. The bot obeys only the exact number."
		findings = append(findings, warning(detail, remedy)...)
	}
	return findings
}
