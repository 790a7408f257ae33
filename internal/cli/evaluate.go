package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/evaluate"
	"beckon/internal/model"
)

type evaluateCommand struct {
	History   string              `arg:"" optional:"" help:"An \"Export chat\" file (default: the built-in set)."`
	Scenarios string              `arg:"" optional:"" help:"A file with one scenario in JSON on each line."`
	Now       *evaluate.LocalTime `help:"The local time of every scenario in the file, such as 2027-03-10T14:10." placeholder:"TIME"`
	Sample    *int                `help:"Play only this many scenarios, spread over the kinds." placeholder:"N"`
	Seed      int64               `default:"1" help:"Choose another sample." placeholder:"S"`
	Kind      []string            `help:"Play only these kinds."`
	SkipKind  []string            `help:"Leave these kinds out." placeholder:"KIND"`
	Only      []string            `help:"Play only the scenarios with these ids." placeholder:"ID"`
	exportFlags
	jsonFlag
}

// Validate is called by the parser, so that a wrong set of arguments is a usage error.
func (c evaluateCommand) Validate() error {
	isBuiltIn := c.History == "" && c.Scenarios == ""
	switch {
	case c.Sample != nil && *c.Sample < 1:
		return errors.New("--sample must be at least 1")
	case isBuiltIn && (c.Now != nil || c.Timezone != "" || c.DateOrder != ""):
		return errors.New("--now, --timezone and --date-order are for your files; the built-in set has its own time")
	case !isBuiltIn && (c.History == "" || c.Scenarios == ""):
		return errors.New("give both a history and a file of scenarios, or neither for the built-in set")
	case !isBuiltIn && c.Now == nil:
		return errors.New("say when the scenarios take place, as in --now 2027-03-10T14:10")
	}
	return nil
}

func (c evaluateCommand) Run(ctx context.Context, s *session) error {
	// Nobody's history goes to a provider that they haven't chosen.
	if !s.choseBackend() {
		return errors.New(`there is no model to evaluate; run "beckon init", or set BECKON_MODEL_BACKEND and ` +
			"BECKON_MODEL_NAME. BECKON_MODEL_BACKEND=none measures what works without a model")
	}
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	if c.History == "" {
		set, remove, err := evaluate.BuiltIn()
		if err != nil {
			return err
		}
		err = c.play(ctx, s, core, set)
		return errors.Join(err, remove())
	}
	set, err := c.readSet(core.Settings.Current().Bot.Location)
	if err != nil {
		return err
	}
	return c.play(ctx, s, core, set)
}

// play plays the chosen scenarios of a set, and prints how they went.
func (c evaluateCommand) play(ctx context.Context, s *session, core *daemon.Core, set evaluate.Set) (err error) {
	chosen, err := c.selection().Choose(set.Scenarios)
	if err != nil {
		return err
	}
	evaluation, err := evaluate.Open(ctx, core, set)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, evaluation.Close()) }()

	s.printPlan(core.Settings.Current().Model, len(chosen), evaluation.Estimate(chosen))
	report := &evaluationReport{session: s, asJSON: c.JSON, planned: len(chosen)}
	err = evaluation.Run(ctx, chosen, evaluate.Listener{Finished: report.showProgress, InOrder: report.add})
	return errors.Join(err, report.finish())
}

func (c evaluateCommand) selection() evaluate.Selection {
	selection := evaluate.Selection{IDs: c.Only, Kinds: c.Kind, SkipKinds: c.SkipKind, Seed: c.Seed}
	if c.Sample != nil {
		selection.Sample = *c.Sample
	}
	return selection
}

// readSet reads the scenarios. Their times are in the settings' zone, unless --timezone gives another.
func (c evaluateCommand) readSet(settingsZone *time.Location) (evaluate.Set, error) {
	zone, err := c.zoneOr(settingsZone)
	if err != nil {
		return evaluate.Set{}, err
	}
	file, err := os.Open(c.Scenarios)
	if err != nil {
		return evaluate.Set{}, fmt.Errorf("open the scenarios: %w", err)
	}
	defer file.Close()
	scenarios, err := evaluate.Read(file)
	if err != nil {
		return evaluate.Set{}, fmt.Errorf("%s: %w", c.Scenarios, err)
	}
	return evaluate.Set{
		History: c.History, DateOrder: c.DateOrder, Now: c.Now.In(zone), Scenarios: scenarios, Name: c.Scenarios,
	}, nil
}

// printPlan says what the run will roughly spend.
func (s *session) printPlan(settings config.Model, scenarios int, estimate evaluate.Spending) {
	if settings.Backend == config.BackendNone {
		s.printProgress(`There is no model (model.backend is "none"), so only the grammars and quotes are measured. `+
			"Scenarios: %d. Nothing is spent.", scenarios)
		return
	}
	cost := "The model's price is unknown."
	if estimate.CostUSD > 0 {
		cost = fmt.Sprintf("That costs about $%.2f, or less with caching.", estimate.CostUSD)
	}
	s.printProgress("Evaluating %s (%s). Scenarios: %d, questions: %d.",
		settings.Name, settings.Backend, scenarios, estimate.Questions)
	s.printProgress("Expect roughly %d requests and %d thousand tokens. %s Ctrl-C stops.",
		estimate.Requests, (estimate.InputTokens+estimate.OutputTokens)/1000, cost)
	if settings.DailyBudgetUSD > 0 {
		s.printProgress("This counts against today's budget of %s, which the bot's answers share.",
			model.FormatDollars(settings.DailyBudgetUSD))
	}
}
