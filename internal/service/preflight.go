package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/doctor"
)

// Preflight fails, with the remedy, if the bot would work otherwise as a service than it does in the
// shell. Else it returns the checks of the database, the model and the tools, as program ran them in the
// service's own environment, and any warnings about the manager.
func (s *Service) Preflight(ctx context.Context, program string) (doctor.Report, error) {
	// These come first: without BECKON_MODEL_URL or a proxy, the bot would go somewhere not meant.
	if err := s.requireSameSettings(); err != nil {
		return doctor.Report{}, err
	}
	if i := slices.IndexFunc(proxyNames(), s.proxyHasLogin); i >= 0 {
		return doctor.Report{}, fmt.Errorf("%s holds a login, which Beckon won't write into a service; "+
			"use a proxy that needs none, unset it, or see docs/service.md for pm2", proxyNames()[i])
	}
	var complaint strings.Builder
	check := exec.CommandContext(ctx, program, "--home", string(s.home), "doctor", "--json", "database", "model", "tools")
	check.Env, check.Dir, check.Stderr = s.environment(), s.userHome, &complaint
	output, runErr := check.Output()
	var report doctor.Report
	if err := json.Unmarshal(output, &report); err != nil {
		return doctor.Report{}, fmt.Errorf("run %s as the service would: %w %s", program, cmp.Or(ctx.Err(), runErr, err), &complaint)
	}
	if _, isLaunchd := s.manager.(launchd); isLaunchd {
		settings, err := config.Load(s.home, s.environment())
		if err != nil {
			return doctor.Report{}, err
		}
		report.Findings = append(report.Findings, localNetworkWarnings(settings)...)
	}
	return report, nil
}

func (s *Service) requireSameSettings() error {
	lost, err := s.lostSettings()
	if err != nil || len(lost) == 0 {
		return err
	}
	lines := []string{"a service doesn't inherit this shell's variables, so nothing was installed. Move each of these, or unset it, and try again:"}
	for _, name := range lost {
		remedy := "put its value in " + s.home.Settings()
		if strings.HasSuffix(name, "_API_KEY") {
			remedy = fmt.Sprintf(`save the key as the file api-key in %s, with mode 600, and set api_key_file = "api-key" under [model] in %s`,
				s.home, s.home.Settings())
		}
		lines = append(lines, "  "+name+": "+remedy)
	}
	return errors.New(strings.Join(lines, "\n"))
}
