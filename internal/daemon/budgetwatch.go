package daemon

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/model"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

const budgetWarning = "budget-spent"

// watchBudget tells the owner when today's budget is spent, whichever process spent it. It tells them again on a
// later day, or when a budget that they have raised is spent too.
func (c *Core) watchBudget(ctx context.Context) (time.Time, error) {
	settings := c.Settings.Current()
	budget := settings.Model.DailyBudgetUSD
	midnight := throttle.DayStart(c.DB.Now(), settings.Location)
	isSpent := false
	if budget > 0 {
		spent, err := c.DB.Spent(ctx, store.AllGroups, midnight)
		if err != nil {
			return time.Time{}, err
		}
		isSpent = spent >= budget
	}
	wasTold, err := c.DB.HasWarningAfter(ctx, budgetWarning, midnight)
	if err != nil {
		return time.Time{}, err
	}
	if isSpent == wasTold {
		return time.Time{}, nil
	}
	return time.Time{}, c.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.ClearWarnings(ctx, budgetWarning, store.Forever()); err != nil {
			return err
		}
		if !isSpent {
			return nil
		}
		return c.warnIn(ctx, tx, budgetWarning, func(say phrase.Warnings) string {
			return fmt.Sprintf(say.BudgetSpent, model.FormatDollars(budget))
		})
	})
}
