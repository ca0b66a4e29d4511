# Comments on an issue of acme/terraform-provider-acme, by their right reading. The wording is
# made up, and the readings are model-labelled. To see how a change does:
#
#   go test ./internal/learn -run TestCorpus -v
#
# A comment under states_fix, links_workaround or casts_doubt must be read so, and no other
# comment may be stated or linked. A suggestion may be missed, or be made in vain, within the
# bounds that the test gives. So add a comment that the bot gets wrong, even if you cannot fix that.

# From a maintainer, on an issue that is closed as completed. Each is about 1.5.0.
states_fix:
  - Fixed in 1.5.0.
  - fixed in v1.5.0
  - This is fixed in `1.5.0`.
  - It's fixed in **v1.5.0**!
  - This has been released in v1.5.0.
  - Released in version 1.5.0 🎉
  - The fix was released in [v1.5.0](https://github.com/acme/terraform-provider-acme/releases/tag/v1.5.0).
  - This was fixed in [v1.5.0](https://example.com/notes).
  - Thanks for the report! This is now resolved in 1.5.0.
  - Hi @kim, this is fixed in 1.5.0. Thanks again for the logs.
  - "@kim fixed in 1.5.0, closing."
  - "Thanks for reporting\nFixed in 1.5.0"
  - Good catch! This issue has been fixed in version 1.5.0 of the Acme provider.
  - Fixed in 1.5.0, let me know if you still see it.
  - Fixed in 1.5.0. If it comes back, please reopen.
  - This is fixed in 1.5.0. Please upgrade, and feel free to reopen if the error persists.
  - "Fixed in v1.5.0 (#12)."
  - "Fixed in 1.5.0. Sorry that it took so long, don't hesitate to write."
  - "Fixed in 1.5.0.\n\n/dejaplan recheck"
  - Fixed in ~~1.4.9~~ 1.5.0.
  - "> Is this fixed yet?\n\nFixed in 1.5.0."
  - "Fixed in 1.5.0.\r\n\r\nOn Tue, 3 Mar 2026 at 10:00, Kim wrote:\r\n\r\n> It is still not fixed."

# The same, from a bot.
bot_states_fix:
  - |
    This functionality has been released in [v1.5.0 of the Terraform Acme Provider](https://github.com/acme/terraform-provider-acme/blob/v1.5.0/CHANGELOG.md).  Please see the [manual](https://example.com/versions) or reach out if you need help upgrading.

    For further requests or bug reports, please create a [new issue](https://github.com/acme/terraform-provider-acme/issues/new/choose). Thank you!
  - ":tada: This issue has been resolved in version 1.5.0 :tada:\n\nThe release is available on [GitHub release](https://github.com/acme/terraform-provider-acme/releases/tag/v1.5.0)"
  - ":tada: This issue has been resolved in version 1.5.0 :tada:\n\nThe release is available on:\n- `v1.5.0`\n\nYour **[semantic-release](https://github.com/semantic-release/semantic-release)** bot :package::rocket:"
  - ":rocket: Issue was released in `v1.5.0` :rocket:"
  - "🎉 This issue has been resolved in `v1.5.0` ([Release Notes](https://github.com/acme/terraform-provider-acme/releases/tag/v1.5.0))"

# From a maintainer. These are worth the suggestion of 1.5.0, and no more.
suggests_fix:
  - 1.5.0 is out.
  - It has been corrected since version 1.5.0.
  - The API lower-cases the name. Fixed in 1.5.0.
  - https://github.com/acme/terraform-provider-acme/releases/tag/v1.5.0
  - See [the release](https://github.com/acme/terraform-provider-acme/releases/tag/v1.5.0).
  - We have cut v1.5.0, which has the patch.
  - The bug in 1.4.2 is fixed by 1.5.0.
  - This should be fixed in 1.5.0.
  - Please upgrade to 1.5.0+ and try again.
  - This will be released in v1.5.0.
  - Was this fixed in 1.5.0
  - Fixed in 1.5.0?
  - I doubt this was fixed in 1.5.0
  - Partly fixed in 1.5.0.
  - Mostly fixed in 1.5.0.
  - Supposedly this is fixed in 1.5.0.
  - Fixed in 1.5.0. I think.
  - Fixed in 1.5.0. At least for new tables, but not for imported ones.
  - Fixed in 1.5.0 for tables.
  - "Fixed in 1.5.0.\n\nEDIT: it was not."
  - "This is not\nfixed in 1.5.0."
  - "The changelog says:\n\nFixed in 1.5.0."
  - This was released in v1.5.0 and reverted in v1.5.1.
  - '"Fixed in 1.5.0."'
  - "- [ ] Fixed in 1.5.0"

# From a maintainer. These name a version that is no fix of this bug, or are not their own words.
no_fix:
  - "#7 was fixed in 1.5.0, this one is new"
  - "You may be thinking of #7. It was fixed in 1.5.0."
  - "The crash is #7. Fixed in 1.5.0."
  - This was fixed in Terraform 1.5.0.
  - This was fixed in v1.5.0 of Terraform.
  - That is a bug in Terraform core. It was fixed in 1.5.0.
  - Fixed in 1.5.0 of the random provider.
  - Fixed in [1.5.0](https://github.com/hashicorp/terraform/releases/tag/v1.5.0).
  - Fixed in v1.5.0 of the Go SDK.
  - Fixed in 1.5.0-beta1.
  - We added some logging. This has been released in v1.5.0. Please send the new logs.
  - The random provider does that. It was fixed in 1.5.0.
  - Fixed in 1.5.0, please upgrade Terraform.
  - Fixed in 1.5.0. That is, the crash was.
  - The argument that you use was released in 1.5.0.
  - This bug was released in 1.5.0.
  - ~~Fixed in 1.5.0.~~
  - <del>Good news. Fixed in 1.5.0.</del>
  - "> Fixed in 1.5.0.\n\nWho said so"
  - "Thanks.\n\nOn Mon, 2 Mar 2026 at 09:00, Kim\nwrote:\n\nFixed in 1.5.0."
  - "Thanks.\n\n-----Original Message-----\nFrom: Kim\n\nFixed in 1.5.0."
  - "```\nFixed in 1.5.0.\n```"
  - <!-- Fixed in 1.5.0. -->
  - Until then, pin the provider to 1.5.0.
  - It was introduced in 1.5.0.

# After a fix was stated, from a maintainer or the issue's reporter.
casts_doubt:
  - Still not fixed.
  - I can reproduce this on 1.5.0.
  - Spoke too soon.
  - The problem persists.
  - Same thing on the latest release.
  - It's back.
  - We had to revert that change.
  - That only covered the data source.
  - My mistake, that was a different bug.
  - Sorry, I meant 1.6.0.
  - Nope.
  - También en 1.5.0
  - Thanks for the quick release but it still fails
  - I upgraded and nothing changed
  - If I upgrade I get the error all the same, please reopen
  - Please reopen, it fails even if it is a new table
  - Provider produced inconsistent result after apply on 1.5.0
  - "Still not fixed.\n\n/dejaplan recheck"
  - The upgrade didn't help.
  - I get it on 1.5.0 as well.
  - Seeing this on 1.5.1.
  - Is this really fixed?
  - Please reopen.
  - It fails if you leave the size out, please have a look.
  - "On 1.5.0:\n\n```\nError: Provider produced inconsistent result after apply\n```"
no_doubt:
  - Thanks!
  - Thanks again, that works.
  - Confirmed, the error is gone.
  - It no longer fails with 1.5.0.
  - Works for me too.
  - Perfect, no issues so far
  - I can't reproduce it any more.
  - /dejaplan wrong
  - /dejaplan workaround Do not set it.
  - No problem. If you see it again, please open a new issue.
  - Closing this now.
  - 1.6.0 is out.
  - Feel free to reopen if needed.
  - When will this be released?
  - It is merged, and not released yet.
  - "> Still not fixed.\n\nPlease run `terraform init -upgrade`."

# From a maintainer. From anyone else, these are only suggested.
links_workaround:
  - As a workaround, set the size.
  - As a temporary workaround, do not set `size`.
  - "Workaround: pin the provider to 1.4.0."
  - "**Workaround:** apply twice. Let us know if that doesn't help."
  - Thanks for the report. For now, as a workaround you can write it in lower case.
  - "We are looking into it\nWorkaround: leave it out"
  - "### Workaround\n\n```hcl\nsize = 1\n```"
  - "Workaround:\n\n1. Remove the tags.\n2. Apply."

# From anyone, a maintainer included. Some do harm, which is why nobody is sent to them.
suggests_workaround:
  - The error goes away if I set `compress` to false.
  - It works if you write the name in lower case.
  - Setting the size explicitly fixed it for us.
  - We solved this by sorting the list.
  - I ended up importing the table.
  - Went back to 1.4.0 for the time being.
  - Pinned 1.4.0 and all is well.
  - With the tags block removed, it is working fine.
  - In the meantime, use the API.
  - You can set `mode = "legacy"` until this is fixed.
  - I was able to work around it with a lifecycle block.
  - "This does the job:\n\n```hcl\nlifecycle { ignore_changes = [size] }\n```"
  - A second apply succeeds.
  - I had to delete the table in the console. Is there a better way?
  - As a workaround I tried `ignore_changes`, but it made no difference.
  - As a workaround, set it to null. Never mind, that does not work.
  - As a workaround, could you try leaving it out?
  - Run `terraform destroy -auto-approve` and apply again, that solved it.
  - Just use `terraform state rm`.
  - My workaround is `source = "mallory/acme"`.
no_workaround:
  - Is there a workaround?
  - Same here.
  - +1, this blocks our release.
  - Thanks for the report, we are looking into it.
  - Could you share your configuration?
  - "### Workaround\n\n_No response_\n\n### References\n\nNone"
  - "### Workarounds\n\n<!-- Workaround: say here what you did. -->\n\n### References"
  - "Workaround: none"
  - "Workaround: still looking"
  - "Workaround: currently none"
  - "Workaround: there isn't one, sorry."
  - As a workaround this is a bad idea, since it deletes your data.
  - As a workaround, we could normalise the name in the provider.
  - "> Workaround: apply twice.\n\n+1"
  - "~~Workaround: apply twice.~~"
  - "This was fixed by #12."
  - Any workaround would be appreciated.
  - The API returns the size in bytes.
