package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"beckon/internal/config"
	"beckon/internal/doctor"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// Doctor runs one check, whose verdict must be the given one, and returns what it says.
func (in *install) Doctor(check string, want doctor.Verdict) string {
	in.t.Helper()
	cmd := in.command("doctor", "--json", check)
	output, _ := cmd.Output() // The exit status is compared below.
	var result doctor.Report
	must(in.t, json.Unmarshal(output, &result))
	equal(in.t, "a clean exit", cmd.ProcessState.Success(), result.OK)
	i := slices.IndexFunc(result.Findings, func(f doctor.Finding) bool { return f.Check == check && f.Verdict == want })
	if i < 0 || want == doctor.Failed && result.OK {
		in.t.Fatalf("want %s for %s, got %s", want, check, output)
	}
	return result.Findings[i].Detail + " " + result.Findings[i].Remedy
}

func TestDoctorPassesARunningBotAtNoCost(t *testing.T) {
	claude := modeltest.Claude(t)
	r := ownNumber(t)
	set(r.install, "model.command", claude)
	r.Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude hello"))
	calls := len(r.Model.Requests())

	output := r.Run("doctor")
	contains(t, output, "is valid", "closed to other users", "ok    database", "connected", "the account is in each", claude, "no canary leaked")
	lacks(t, output, "fail", "warn", apiKey)
	equal(t, "checks skipped, which are those of speech and backups", strings.Count(output, "skip  "), 2)
	equal(t, "calls to the model", len(r.Model.Requests()), calls)
	r.ExpectSilence()
}

func TestDoctorOnAFreshMachineCreatesNothing(t *testing.T) {
	storetest.SQLiteOnly(t)
	in := newInstall(t)
	contains(t, in.Refuses("doctor"), `"beckon start"`, `"beckon login"`, `"beckon groups add NAME"`)
	_, err := os.Stat(string(in.Home))
	equal(t, "no data folder", os.IsNotExist(err), true)
	contains(t, in.Refuses("doctor", "modle"), "the checks are settings,")
}

func TestDoctorGoesOnPastBrokenSettings(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	must(t, os.WriteFile(r.Home.Settings(), []byte("[bot]\n\nhourly_cpa = 3\n"), 0o600))
	contains(t, r.Doctor("settings", doctor.Failed), "3", "hourly_cap")
	r.Doctor("database", doctor.Passed)
	r.Doctor("model", doctor.Skipped)
	contains(t, r.Refuses("doctor", "model"), "hourly_cpa")
}

func TestDoctorFindsAnOwnersNumberWithoutItsCountryCode(t *testing.T) {
	r := dedicatedNumber(t, watest.VisibleNumbers())
	r.Group.Add(r.WhatsApp.NewMember("Ruth", "447700900100"))
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude hello"))
	set(r.install, "owners", []string{"+7700900100"})
	contains(t, r.Doctor("groups", doctor.Warning), "+7700900100", "+447700900100")
	set(r.install, "owners", []string{"+447700900100", "+972501234567"})
	r.Doctor("groups", doctor.Passed)
}

func TestDoctorFindsMistakesInTheSetUp(t *testing.T) {
	r := dedicatedNumber(t)
	r.Run("groups")
	must(t, config.AddGroup(r.Home, "Chess", "120363000000009999@g.us"))
	contains(t, r.Doctor("groups", doctor.Failed), `"Chess"`, "beckon groups remove")

	set(r.install, "owners", []string{})
	contains(t, r.Doctor("settings", doctor.Failed), "no owner")

	set(r.install, "alert_command", []string{"no-such-pager"})
	contains(t, r.Doctor("tools", doctor.Failed), "no-such-pager")

	must(t, os.Chmod(r.Home.Settings(), 0o644))
	contains(t, r.Doctor("permissions", doctor.Warning), "beckon.toml")
	must(t, os.Chmod(string(r.Home), 0o755))
	contains(t, r.Doctor("permissions", doctor.Failed), "0755", "chmod")
}

func TestDoctorFindsDamageThatOpeningMisses(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	data, err := os.ReadFile(r.Home.Database())
	must(t, err)
	const pageSize, tablePage = 4096, 0x0d
	// An empty table's page has no cells, and nothing reads it at the start.
	for page := range slices.Chunk(data, pageSize) {
		if bytes.HasPrefix(page, []byte{tablePage, 0, 0, 0, 0}) {
			page[0] = 0xff
			break
		}
	}
	must(t, os.WriteFile(r.Home.Database(), data, 0o600))
	contains(t, r.Doctor("database", doctor.Failed), "is damaged", "backup")
}

func TestDoctorFollowsTheLink(t *testing.T) {
	r := ownNumber(t).Start()
	r.Doctor("link", doctor.Passed)
	r.Kill()
	contains(t, r.Doctor("link", doctor.Warning), "not running")
	r.Start()
	r.WhatsApp.Unlink()
	r.Bot.Wait()
	contains(t, r.Doctor("link", doctor.Failed), `"beckon login"`)
}
