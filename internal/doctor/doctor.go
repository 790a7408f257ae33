// Package doctor checks an installation at no cost, and doesn't connect to WhatsApp. It calls a model that may cost
// money only for a check that was asked for by name.
//
// To add a check, write its function in a file of its own, and add a line to checks.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	checkTimeout  = time.Minute
	settingsCheck = "settings"
)

type check struct {
	name string
	run  func(context.Context, *exam) []Finding
	// needsSettings skips the check while the settings are broken.
	needsSettings bool
}

func checks() []check {
	return []check{
		{settingsCheck, checkSettings, false},
		{"permissions", checkPermissions, false},
		{"database", checkDatabase, false},
		{"backup", checkBackup, true},
		{"link", checkLink, true},
		{"groups", checkGroups, true},
		{"model", checkModel, true},
		{"persona", checkPersona, true},
		{"delivery", checkDelivery, true},
		{"alerts", checkAlerts, true},
		{"tools", checkTools, true},
		{toolUseCheck, checkToolUse, true},
		{SpeechCheck, checkSpeech, true},
		{"documents", checkDocuments, false},
		{"sandbox", checkSandbox, true},
	}
}

// Subject is the installation to check.
type Subject struct {
	Home    config.Home
	Environ []string
	// Running reports whether a bot holds the data folder.
	Running func() (bool, error)
}

// exam is what the checks of one run share.
type exam struct {
	Subject
	// named are the checks that were asked for by name.
	named       []string
	settings    *config.Settings
	settingsErr error
	db          *store.DB // nil until openDatabase has opened it
}

// Run runs the named checks, or all of them. Broken settings are reported whatever is named.
func Run(ctx context.Context, subject Subject, names ...string) (Report, error) {
	if err := requireKnown(names); err != nil {
		return Report{}, err
	}
	e := &exam{Subject: subject, named: names}
	e.settings, e.settingsErr = config.Load(subject.Home, subject.Environ)
	defer e.closeDatabase()

	var report Report
	for _, c := range checks() {
		isWanted := len(names) == 0 || slices.Contains(names, c.name)
		reportsBrokenSettings := c.name == settingsCheck && e.hasBrokenSettings()
		if isWanted || reportsBrokenSettings {
			report.Findings = append(report.Findings, e.run(ctx, c)...)
		}
	}
	report.OK = len(report.Failures()) == 0
	return report, ctx.Err()
}

func (e *exam) hasBrokenSettings() bool { return e.settingsErr != nil }

// run runs one check under a time limit, and puts its name on its findings.
func (e *exam) run(ctx context.Context, c check) []Finding {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	var findings []Finding
	if c.needsSettings && e.hasBrokenSettings() {
		findings = skipped("The settings must be mended first.")
	} else {
		findings = c.run(ctx, e)
	}
	for i := range findings {
		findings[i].Check = c.name
	}
	return findings
}

// requireKnown refuses a name that no check has.
func requireKnown(names []string) error {
	var known []string
	for _, c := range checks() {
		known = append(known, c.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no check is called %q; the checks are %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}
