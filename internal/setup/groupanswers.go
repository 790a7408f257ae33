package setup

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/store"
)

// GroupAnswer is what the owner has decided about a GroupPlan.
type GroupAnswer struct {
	GroupPlan
	AdoptsImport       bool
	ReadsAnnouncements bool
	AcceptsLoss        bool
}

// PlanAll finds out what to ask about several rooms that are to be listed together.
func (g GroupList) PlanAll(ctx context.Context, rooms, chosen []store.Room) ([]GroupPlan, error) {
	var plans []GroupPlan
	for _, room := range chosen {
		plan, err := g.Plan(ctx, rooms, room)
		if err != nil {
			return nil, err
		}
		if slices.Contains(chosen, plan.Announcements) {
			plan.ListsAnnouncements = false
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

// CheckGroupAnswers refuses answers that give one imported chat to two groups, or that would erase messages
// without the owner's consent.
func CheckGroupAnswers(answers []GroupAnswer) error {
	var adopted []string
	for _, answer := range answers {
		if answer.Loss.Messages > 0 && !answer.AcceptsLoss {
			return fmt.Errorf("adding “%s” would erase old messages. Tick the box to agree", answer.Room.Name)
		}
		if !answer.AdoptsImport {
			continue
		}
		if slices.Contains(adopted, answer.Import) {
			return fmt.Errorf("the chat that was imported as “%s” can be the past of only one group", answer.Import)
		}
		adopted = append(adopted, answer.Import)
	}
	return nil
}

// AddAll lists several groups as the owner has decided. If it fails, those before the failure stay listed.
func (g GroupList) AddAll(ctx context.Context, answers []GroupAnswer) error {
	for _, answer := range answers {
		past := ""
		if answer.AdoptsImport {
			past = answer.Import
		}
		if _, err := g.add(ctx, answer.Room, past, answer.AcceptsLoss); err != nil {
			return err
		}
	}
	// This comes last, since it would list an announcement group without the past that the owner has given it.
	for _, answer := range answers {
		if !answer.ReadsAnnouncements {
			continue
		}
		if _, err := g.ReadAnnouncements(ctx, answer.Room.Address, answer.Announcements); err != nil {
			return err
		}
	}
	return nil
}
