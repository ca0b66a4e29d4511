package access

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"golang.org/x/oauth2"

	"github.com/dejaplan/dejaplan/internal/store"
)

// SessionLife is as long as GitHub's tokens last. Signing in again is one click.
const SessionLife = 8 * time.Hour

// A Secret is a random value that only one browser holds. All else about its
// sign-in or session is derived from it, so replicas need share no key.
type Secret string

func (s Secret) derive(purpose string) []byte {
	mac := hmac.New(sha256.New, []byte(s))
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

func (s Secret) text(purpose string) string {
	return base64.RawURLEncoding.EncodeToString(s.derive(purpose))
}

func (s Secret) proves(purpose, text string) bool {
	return s != "" && hmac.Equal([]byte(s.text(purpose)), []byte(text))
}

// FormToken is what a session's forms carry, to show that they are its own.
func (s Secret) FormToken() string { return s.text("form") }

// OwnsForm reports whether a form carries the session's token.
func (s Secret) OwnsForm(token string) bool { return s.proves("form", token) }

func (s Secret) cipher() (cipher.AEAD, error) {
	block, err := aes.NewCipher(s.derive("seal"))
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Begin starts a sign-in. The browser keeps the secret, and goes to the address.
func (g *Gate) Begin() (attempt Secret, address string) {
	attempt = Secret(rand.Text())
	return attempt, g.oauth.AuthCodeURL(attempt.text("state"), oauth2.S256ChallengeOption(attempt.text("verifier")))
}

// A SignInError is why a sign-in failed, in words for the person.
type SignInError string

func (e SignInError) Error() string { return string(e) }

// Finish turns what GitHub sent the browser back with into a session.
func (g *Gate) Finish(ctx context.Context, attempt Secret, state, code string) (session Secret, err error) {
	if !attempt.proves("state", state) {
		return "", SignInError("this sign-in was not started in this browser, or it took over ten minutes")
	}
	if code == "" {
		return "", SignInError("the sign-in was cancelled on GitHub")
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	token, err := g.oauth.Exchange(ctx, code, oauth2.VerifierOption(attempt.text("verifier")))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode != "" {
		return "", SignInError(fmt.Sprintf("GitHub refused the sign-in with %q; if that happens again, the operator should check GITHUB_CLIENT_ID, GITHUB_CLIENT_SECRET and the App's callback URL", refusal.ErrorCode))
	} else if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}

	session = Secret(rand.Text())
	seal, err := session.cipher()
	if err != nil {
		return "", err
	}
	sealed := seal.Seal(nil, nil, []byte(token.AccessToken), nil) //nolint:gosec // This cipher draws its own nonce.
	return session, g.db.AddSession(ctx, session.derive("id"), sealed, time.Now().Add(SessionLife))
}

// Session returns the person who is signed in.
func (g *Gate) Session(ctx context.Context, session Secret) (Viewer, error) {
	if session == "" {
		return Viewer{}, ErrUnknown
	}
	sealed, err := g.db.Session(ctx, session.derive("id"))
	if errors.Is(err, store.ErrNotFound) {
		return Viewer{}, ErrUnknown
	} else if err != nil {
		return Viewer{}, fmt.Errorf("reading the session: %w", err)
	}
	seal, err := session.cipher()
	if err != nil {
		return Viewer{}, err
	}
	token, err := seal.Open(nil, nil, sealed, nil)
	if err != nil {
		return Viewer{}, fmt.Errorf("unsealing the session's token: %w", err)
	}
	v, err := g.viewer(ctx, string(token))
	if err == nil && len(v.Scope) == 0 {
		g.answers.Remove(sha256.Sum256(token)) // They may be about to install the App.
	}
	return v, err
}

// End ends a session on every replica.
func (g *Gate) End(ctx context.Context, session Secret) error {
	return g.db.EndSession(ctx, session.derive("id"))
}
