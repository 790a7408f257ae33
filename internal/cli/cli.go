// Package cli is the command line: a file for each command, which parses, calls and prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"beckon/internal/config"
	"beckon/internal/restore"
)

type commands struct {
	Home string `help:"The data folder (default: BECKON_HOME, else ~/.beckon)." placeholder:"DIR"`

	Start     startCommand     `cmd:"" help:"Run the bot. On a terminal, first walk through any missing set-up."`
	Setup     setupCommand     `cmd:"" help:"Set up in a browser, and then run the bot. Beside a running bot, print the link to the set-up."`
	Init      initCommand      `cmd:"" help:"Write the settings and a persona."`
	Login     loginCommand     `cmd:"" help:"Link a WhatsApp number by QR or code."`
	Logout    logoutCommand    `cmd:"" help:"Unlink the number. History is kept."`
	Groups    groupsCommand    `cmd:"" help:"List the account's groups, or choose which the bot hears."`
	Ask       askCommand       `cmd:"" help:"Print one answer without sending it."`
	Status    statusCommand    `cmd:"" help:"Show how the link, the model and the groups stand."`
	Dashboard dashboardCommand `cmd:"" help:"Serve the dashboard without the bot, save it, or print its link."`
	Stats     statsCommand     `cmd:"" help:"Count messages, answers and cost."`
	Usage     usageCommand     `cmd:"" help:"Print one JSON line for each model call."`
	Why       whyCommand       `cmd:"" help:"Show why the bot answered or stayed silent."`
	Chat      chatCommand      `cmd:"" help:"Rehearse in the terminal, with no WhatsApp."`
	Evaluate  evaluateCommand  `cmd:"" help:"Play scenarios against the model, and show how many it gets right."`
	ResetCap  resetCapCommand  `cmd:"" help:"Start the hourly cap afresh."`
	Import    importCommand    `cmd:"" help:"Add a group's past from an \"Export chat\" file."`
	Search    searchCommand    `cmd:"" help:"Search a group's history as answers do."`
	Reindex   reindexCommand   `cmd:"" help:"Finish rebuilding the search index after an update. A running bot does that itself."`
	Export    exportCommand    `cmd:"" help:"Print a group's history as JSON lines."`
	Digest    digestCommand    `cmd:"" help:"Summarise a period."`
	Reminders remindersCommand `cmd:"" help:"List, add or cancel reminders."`
	Notes     notesCommand     `cmd:"" help:"List, add or remove the facts that the bot was taught."`
	Documents documentsCommand `cmd:"" help:"List, add or remove the files that the bot answers from."`
	Lists     listsCommand     `cmd:"" help:"Show the groups' lists."`
	Gaps      gapsCommand      `cmd:"" help:"List, answer or dismiss the questions that the bot couldn't answer."`
	Members   membersCommand   `cmd:"" help:"List who has messages, or tie an imported name to a member."`
	Forget    forgetCommand    `cmd:"" help:"Erase what a member wrote and taught, or all of a group's, for good."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Serve the history, read-only, to another assistant over standard input and output."`
	Migrate   migrateCommand   `cmd:"" help:"Copy this installation, link included, to PostgreSQL."`
	Backup    backupCommand    `cmd:"" help:"Copy the history to a file, or with --all the settings and personas too. The bot may be running."`
	Restore   restoreCommand   `cmd:"" help:"Put a backup in place, without bringing back what has been erased since."`
	On        onCommand        `cmd:"" help:"Let the bot speak again."`
	Off       offCommand       `cmd:"" help:"Silence the bot. It still remembers what is said."`
	Lock      lockCommand      `cmd:"" help:"Run a program while holding the phone's screen lock."`
	Doctor    doctorCommand    `cmd:"" help:"Check the settings, the link, the model and the sandbox, at no cost."`
	Voice     voiceCommand     `cmd:"" help:"Set up voice notes: find the speech programs, try them and save them."`
	Service   serviceCommand   `cmd:"" help:"Keep the bot running in the background."`
	Version   versionCommand   `cmd:"" help:"Print the version."`
}

const (
	exitFailure = 1
	exitUsage   = 2
)

// Run runs one command and returns the exit status.
func Run(args, environ []string, stdin, stdout, stderr *os.File) int {
	var line commands
	parser := kong.Must(&line,
		kong.Name("beckon"),
		kong.Description("An assistant for WhatsApp groups that remembers what is said and answers only when called."),
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "beckon: %s; see \"beckon --help\"\n", err)
		return exitUsage
	}
	if err := refuseEmptyFlags(parsed); err != nil {
		fmt.Fprintf(stderr, "beckon: %s\n", err)
		return exitUsage
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	s := &session{environ: environ, in: stdin, out: stdout, errOut: stderr}
	err = s.runCommand(ctx, parsed, line.Home)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		fmt.Fprintf(stderr, "beckon: %s\n", printable(err.Error()))
		return exitFailure
	}
	return 0
}

// runCommand finds the data folder, runs the parsed command, and closes what the command opened.
func (s *session) runCommand(ctx context.Context, parsed *kong.Context, homeFlag string) error {
	home, err := config.FindHome(homeFlag, s.environ)
	if err != nil {
		return err
	}
	s.home = home
	s.leaveFolder, err = restore.Enter(ctx, home)
	if err != nil {
		return err
	}
	defer s.leaveFolder()
	s.needs = settingsNeededBy(parsed.Command())
	parsed.BindTo(ctx, (*context.Context)(nil))
	err = parsed.Run(s)
	return errors.Join(err, s.close())
}
