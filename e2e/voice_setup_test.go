package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"beckon/internal/config"
	"beckon/internal/programtest"
)

// StartWithoutSpeechPrograms runs "beckon start" on a terminal, as on a machine that lacks ffmpeg, whatever this one has.
func (in *install) StartWithoutSpeechPrograms() *process {
	cmd := in.command("start")
	cmd.Env = append(slices.Clone(cmd.Env), "BECKON_SPEECH_FFMPEG=no-such-ffmpeg")
	return spawnOnTerminal(in.t, cmd)
}

// onlyOnPath makes a PATH of one new folder, with these real programs in it, and returns the folder.
func (in *install) onlyOnPath(names ...string) string {
	folder := in.t.TempDir()
	for _, name := range names {
		must(in.t, os.Symlink(programtest.Find(in.t, name, "install "+name), filepath.Join(folder, name)))
	}
	in.Env = append(in.Env, "PATH="+folder)
	return folder
}

func (in *install) speechSettings() config.Speech {
	settings, err := config.Load(in.Home, nil)
	must(in.t, err)
	return settings.Speech
}

func TestTheWizardSetsUpVoiceForAServiceWithAnotherPath(t *testing.T) {
	r := ownNumber(t)
	r.useBackend(config.BackendAnthropic)
	folder := r.onlyOnPath("ffmpeg", "espeak-ng")
	must(t, os.WriteFile(filepath.Join(string(r.Home), "setup-unfinished"), nil, 0o600))
	terminal := spawnOnTerminal(t, r.command("start"))
	terminal.Answer(`Number \[1\]: `, "")
	terminal.Answer(`The model \[.*\]: `, "")
	terminal.Answer(`\(hidden\): `, "")
	terminal.Await(`(?s)install whisper.cpp.*What should speak`)
	terminal.Kill()

	terminal = spawnOnTerminal(t, r.command("start"))
	terminal.Answer(`(?s)1\. espeak-ng.*Number \[1\]: `, "")
	terminal.Answer(`(?s)espeak-ng made a voice note.*Saved.*subject .*: `, "")
	terminal.Await(`state=connected`)
	terminal.Stop()
	r.WhatsApp.WaitOffline()
	equal(t, "ffmpeg", r.speechSettings().FFmpeg, filepath.Join(folder, "ffmpeg"))

	r.onlyOnPath()
	r.Start().ModelSays("On Friday morning.")
	reply := r.ReplyTo(r.Dana.Says(r.Group, "@claude when is the meeting? out loud"))
	equal(t, "a voice note", reply.Message.GetAudioMessage().GetPTT(), true)
}

func TestDoctorOffersTheSpeechProgramsThatItFinds(t *testing.T) {
	in := newInstall(t)
	contains(t, in.Refuses("voice"), "beckon init")
	in.Run("init")
	contains(t, in.Refuses("voice"), "needs a terminal")
	in.onlyOnPath()
	contains(t, in.Run("doctor", "speech"), "apt install ffmpeg", "beckon voice")
	equal(t, "exit status, unasked", spawnOnTerminal(t, in.command("doctor", "speech")).Wait(), 0)

	folder := in.onlyOnPath("ffmpeg", "espeak-ng")
	contains(t, in.Run("doctor", "speech"), "not in use: espeak-ng", "beckon voice")
	equal(t, "exit status with --json", spawnOnTerminal(t, in.command("doctor", "speech", "--json")).Wait(), 0)
	terminal := spawnOnTerminal(t, in.command("doctor", "speech"))
	terminal.Answer(`Set up voice now.*: `, "yes")
	terminal.Answer(`Number \[1\]: `, "")
	equal(t, "exit status", terminal.Wait(), 0)
	equal(t, "program", in.speechSettings().Speak.Command[0], filepath.Join(folder, "espeak-ng"))
	saved, err := os.ReadFile(in.Home.Settings())
	must(t, err)
	contains(t, string(saved), "# A program that reads text on standard input")
	equal(t, "exit status, once set up", spawnOnTerminal(t, in.command("doctor", "speech")).Wait(), 0)

	// A program that is installed later is offered, and is not saved if it fails.
	must(t, os.WriteFile(filepath.Join(folder, "say"), []byte("#!/bin/sh\nexit 1\n"), 0o700))
	terminal = spawnOnTerminal(t, in.command("voice"))
	terminal.Answer(`Number \[1\]: `, terminal.Await(`(?s)1\. what the settings name now.*(\d)\. say`))
	terminal.Await(`say didn't speak`)
	equal(t, "exit status after a failure", terminal.Wait(), 1)
	equal(t, "program", in.speechSettings().Speak.Command[0], filepath.Join(folder, "espeak-ng"))
}

func TestAModelIsDownloadedOnlyAfterAYes(t *testing.T) {
	in := newInstall(t)
	var requests atomic.Int32
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, "not the model")
	}))
	defer hub.Close()
	in.Env = append(in.Env, "HF_ENDPOINT="+hub.URL)
	in.Run("init")
	must(t, os.WriteFile(filepath.Join(in.onlyOnPath("ffmpeg"), "whisper-cpp"), []byte("#!/bin/sh\n"), 0o700))

	terminal := spawnOnTerminal(t, in.command("voice"))
	const base = `(\d)\. whisper.cpp, after a download of base`
	terminal.Answer(`Number \[1\]: `, terminal.Await(base))
	terminal.Answer(`(?s)141 MiB. It comes from 127.0.0.1.*Download it.*: `, "")
	number := terminal.Await(base)
	equal(t, "requests before a yes", requests.Load(), 0)
	terminal.Answer(`Number \[1\]: `, number)
	terminal.Answer(`Download it.*: `, "yes")
	terminal.Answer(`(?s)was not saved.*Number \[1\]: `, "")
	terminal.Await(`Nothing was changed`)
	terminal.Wait()
	equal(t, "requests", requests.Load(), 1)
	equal(t, "files with the download", in.FilesHolding("not the model"), "")
	lacks(t, in.Run("doctor", "permissions"), "warn")
}
