// Package fakehub is the stand-in for GitHub as the tests use it.
package fakehub

import "github.com/dejaplan/dejaplan/internal/demo/standin"

// These are the stand-in's own.
type (
	Access       = standin.Access
	Comment      = standin.Comment
	Delivery     = standin.Delivery
	Hub          = standin.Hub
	Installation = standin.Installation
	Interceptor  = standin.Interceptor
	Issue        = standin.Issue
	Manifest     = standin.Manifest
	Pull         = standin.Pull
	Release      = standin.Release
	Repo         = standin.Repo
	State        = standin.State
)

// So are these.
const (
	AppID         = standin.AppID
	BotLogin      = standin.BotLogin
	ClientID      = standin.ClientID
	CloudAPIPath  = standin.CloudAPIPath
	WorkflowLogin = standin.WorkflowLogin
	NoAccess      = standin.NoAccess
	Read          = standin.Read
	Write         = standin.Write
)

// And these.
var (
	LoseAnswer = standin.LoseAnswer
	Refuse     = standin.Refuse
	Sign       = standin.Sign
	Start      = standin.Start
)
