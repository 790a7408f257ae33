package cli

import (
	"context"
	"time"

	"beckon/internal/control"
	"beckon/internal/model"
	"beckon/internal/store"
)

type usageCommand struct {
	scopeFlag
	Since timeArgument `help:"Only calls from this time on, such as 2026-03-01 or 7d." placeholder:"TIME"`
	jsonFlag
}

type usageLine struct {
	Time             time.Time     `json:"time"`
	Group            string        `json:"group,omitempty"`
	Purpose          store.Purpose `json:"purpose"`
	Backend          string        `json:"backend"`
	Model            string        `json:"model"`
	DurationMS       int64         `json:"duration_ms"`
	InputTokens      int           `json:"input_tokens"`
	OutputTokens     int           `json:"output_tokens"`
	CacheReadTokens  int           `json:"cache_read_tokens"`
	CacheWriteTokens int           `json:"cache_write_tokens"`
	WebSearches      int           `json:"web_searches"`
	CostUSD          float64       `json:"cost_usd"`
	Fault            model.Fault   `json:"fault,omitempty"`
	Cause            string        `json:"cause,omitempty"`
}

func (c usageCommand) Run(ctx context.Context, s *session) error {
	core, scope, err := c.open(ctx, s)
	if err != nil {
		return err
	}
	zone := core.Settings.Current().Location
	since, err := c.Since.parse(zone)
	if err != nil {
		return err
	}
	groupID := store.AllGroups
	if scope != nil {
		groupID, err = control.StoredGroupID(ctx, core.DB.Reader, *scope)
		if err != nil {
			return err
		}
	}
	calls, err := core.DB.ModelCalls(ctx, groupID, since)
	if err != nil {
		return err
	}
	for _, call := range calls {
		group, err := core.DB.Group(ctx, call.Group)
		if err != nil {
			return err
		}
		err = printJSON(s.out, usageLine{
			Time:             call.Started.In(zone),
			Group:            group.Name,
			Purpose:          call.Purpose,
			Backend:          call.Backend,
			Model:            call.Model,
			DurationMS:       call.Duration.Milliseconds(),
			InputTokens:      call.InputTokens,
			OutputTokens:     call.OutputTokens,
			CacheReadTokens:  call.CacheReadTokens,
			CacheWriteTokens: call.CacheWriteTokens,
			WebSearches:      call.WebSearches,
			CostUSD:          call.CostUSD,
			Fault:            call.Failure.Fault,
			Cause:            call.Failure.Detail,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
