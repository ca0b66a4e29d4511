# Dejaplan's settings. Every key is optional.

# "observe" writes nothing to issues, and "label" posts no comment.
mode: comment

# The kinds of error to label and answer: inconsistent plans and results, the provider's
# panics, and the plugin framework's errors, such as "Value Conversion Error".
errors: [inconsistent, crash, framework]

# Give a reporter a few general steps to try, which follow from the error alone.
first_aid: true

# Set this to true to tell each open report, in one new comment, when its fix is released.
release_notices: false

# Set this to true to have one issue that lists what Dejaplan only suspects, with boxes to say yes or no.
review_issue: false

# Dejaplan does not comment while an issue has one of these labels.
hold_labels: []
