package main

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Each script has the shell ask the program itself, so it never goes out of date.
func (cmd completionCommand) Run(c console) error {
	const bash = "complete -o default -C bot bot\n"
	return c.print(map[string]string{
		"bash": bash,
		"zsh":  "autoload -U +X bashcompinit && bashcompinit\n" + bash,
		"fish": "complete -c bot -a '(env COMP_LINE=(commandline -cp) bot)'\n",
	}[cmd.Shell])
}
