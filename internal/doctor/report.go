package doctor

import (
	"fmt"
	"slices"
)

// Verdict is how a finding should be taken.
type Verdict string

// The verdicts. Only Failed fails a report.
const (
	Passed  Verdict = "ok"
	Warning Verdict = "warn"
	Failed  Verdict = "fail"
	Skipped Verdict = "skip"
)

// Finding is one thing that a check saw. It holds no credential and no chat text.
type Finding struct {
	Check   string  `json:"check"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
	// Remedy comes with every warning and failure.
	Remedy string `json:"remedy,omitempty"`
}

// Report has at least one finding for each check that ran. Its JSON is a public interface.
type Report struct {
	OK       bool      `json:"ok"`
	Findings []Finding `json:"findings"`
}

// Failures returns the findings that fail the report.
func (r Report) Failures() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Verdict != Failed })
}

func passed(format string, values ...any) []Finding {
	return []Finding{{Verdict: Passed, Detail: fmt.Sprintf(format, values...)}}
}

func skipped(why string) []Finding { return []Finding{{Verdict: Skipped, Detail: why}} }

func warning(detail, remedy string) []Finding {
	return []Finding{{Verdict: Warning, Detail: detail, Remedy: remedy}}
}

func failed(detail, remedy string) []Finding {
	return []Finding{{Verdict: Failed, Detail: detail, Remedy: remedy}}
}
