-- The rows of a database that the second release (commit 1e20377, schema 14) left with jobs still queued, from
-- pg_dump --data-only, less those that triggers derive. release2_queued.json has the same issues as GitHub showed them.
INSERT INTO public.installations VALUES
	(1001, 'active', '-infinity', '2026-12-30 11:59:37.741796+00', '2026-12-30 11:59:35.415429+00', '-infinity', 0, 5000, 4964, '2026-12-30 12:59:35+00');
INSERT INTO public.repositories VALUES
	(1002, 1001, 'hashicorp/terraform-provider-google', false, false, '2026-12-30 11:59:35.314604+00', '2026-12-30 11:59:35+00', 'main', NULL, '-infinity', true);
INSERT INTO public.actions OVERRIDING SYSTEM VALUE VALUES
	(1, 1001, 1002, 21838, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery DJPED443WAV4S3KEF2LFMUU4HJ', '2026-12-30 11:59:35.430252+00', 'done', '', 'reporter'),
	(2, 1001, 1002, 21838, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery DJPED443WAV4S3KEF2LFMUU4HJ', '2026-12-30 11:59:35.442766+00', 'done', '', 'reporter'),
	(3, 1001, 1002, 21840, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery 7NE7WOKTR6HERQUVA4F2ISWABN', '2026-12-30 11:59:36.399495+00', 'done', '', 'reporter'),
	(4, 1001, 1002, 21840, 'post_comment', '<!-- dejaplan -->
Thanks for the report. A maintainer has linked it to #7945. You can subscribe to #7945 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issue_comment.created, delivery 6TTNYAT6IEMNATSLR4FIZJJ4SN', '2026-12-30 11:59:36.645948+00', 'done', '', 'maintainer'),
	(5, 1001, 1002, 21840, 'add_labels', 'possible-duplicate', 'issue_comment.created, delivery 6TTNYAT6IEMNATSLR4FIZJJ4SN', '2026-12-30 11:59:36.657433+00', 'done', '', 'maintainer'),
	(6, 1001, 1002, 21840, 'react', 'comment 1012', 'issue_comment.created, delivery 6TTNYAT6IEMNATSLR4FIZJJ4SN', '2026-12-30 11:59:36.6635+00', 'done', '', 'maintainer'),
	(7, 1001, 1002, 21841, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery NKDDTMCFJ3ASBH6ZMGXKFB7K7B', '2026-12-30 11:59:36.876993+00', 'done', '', 'reporter'),
	(8, 1001, 1002, 21841, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery NKDDTMCFJ3ASBH6ZMGXKFB7K7B', '2026-12-30 11:59:36.891272+00', 'done', '', 'reporter'),
	(9, 1001, 1002, 21842, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery MAAMDZ4F7IX3RRNJFLXPXZIW7J', '2026-12-30 11:59:37.151923+00', 'done', '', 'reporter'),
	(10, 1001, 1002, 21842, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery MAAMDZ4F7IX3RRNJFLXPXZIW7J', '2026-12-30 11:59:37.168288+00', 'done', '', 'reporter'),
	(11, 1001, 1002, 21844, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 65GHXB3VYBMPWRVD5E4MAFMV5Z', '2026-12-30 11:59:37.684559+00', 'done', '', 'reporter'),
	(12, 1001, 1002, 21844, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery 65GHXB3VYBMPWRVD5E4MAFMV5Z', '2026-12-30 11:59:37.723076+00', 'done', '', 'reporter');
INSERT INTO public.catalog_revisions VALUES
	('f98fed0624e313c5', '2026-12-30 11:59:35.229526+00');
INSERT INTO public.catalog_source VALUES
	('', '', '', '[]', '[{"path": "disk.yaml", "source": "title: A disk''s size changes\ncanonical: hashicorp/terraform-provider-google#7945\nproviders: google\nmatch: {attribute: disk}\nfixed_in: {provider: 6.30.0}\nexamples: {match: x}"}]', true);
INSERT INTO public.issues VALUES
	(1002, 21838, 1008, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 11:59:35+00', '2026-12-30 11:59:35+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-30 11:59:35.395523+00', '2026-12-30 11:59:35.48743+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"upgrade": "6.30.0", "verdict": "fixed", "original": 7945, "signature": "disk"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:35Z"}, "comment": {"gist": {"upgrade": "6.30.0", "verdict": "fixed", "original": 7945, "signature": "disk"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:35Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21838', NULL, NULL, false),
	(1002, 3937, 1003, 'reporter', 'A main thread', '', '2025-12-30 11:59:31+00', '2025-12-30 11:59:31+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true, NULL, 2951800680, NULL, NULL, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/3937', NULL, NULL, false),
	(1002, 4951, 1004, 'reporter', 'A main thread', '', '2025-12-30 11:59:31+00', '2025-12-30 11:59:31+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true, NULL, 2951800680, NULL, NULL, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/4951', NULL, NULL, false),
	(1002, 10164, 1006, 'reporter', 'A main thread', '', '2025-12-30 11:59:31+00', '2025-12-30 11:59:31+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true, NULL, 2951800680, NULL, NULL, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/10164', NULL, NULL, false),
	(1002, 21837, 1007, 'reporter', 'A main thread', '', '2025-12-30 11:59:31+00', '2026-12-30 11:59:31+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true, NULL, 2951800680, NULL, NULL, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21837', NULL, NULL, false),
	(1002, 21839, 1010, 'reporter', 'It fails', 'Error: Missing Resource State After Create

  with google_pool.main,
  on main.tf line 1

The Terraform Provider unexpectedly returned no resource state after having no errors in the resource creation.
', '2026-12-30 11:59:36+00', '2026-12-30 11:59:36+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "none"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:36Z"}, "comment": {"gist": {"verdict": "none"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:36Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21839', NULL, NULL, false),
	(1002, 7945, 1005, 'reporter', 'A main thread', '', '2025-12-30 11:59:31+00', '2025-12-30 11:59:31+00', NULL, '', false, '{}', '2026-12-30 11:59:36.679123+00', '-infinity', false, false, '', '', '', false, NULL, false, '{}', 2951800680, '-infinity', false, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/7945', NULL, NULL, false),
	(1002, 21840, 1011, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_queue.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .queue: was cty.StringVal("Aqueue"), but now cty.StringVal("aqueue").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 11:59:36+00', '2026-12-30 11:59:36+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 11:59:36.61295+00', '2026-12-30 11:59:36.673451+00', true, false, '', '', '', false, NULL, false, '{"comment": {"for_correction": true}, "awaits_fix_of": 7945}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21840', NULL, NULL, false),
	(1002, 21841, 1014, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 11:59:36+00', '2026-12-30 11:59:38+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-30 11:59:38.468918+00', '2026-12-30 11:59:36.929289+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"upgrade": "6.30.0", "verdict": "fixed", "original": 7945, "signature": "disk"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:36Z"}, "comment": {"gist": {"upgrade": "6.30.0", "verdict": "fixed", "original": 7945, "signature": "disk"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:36Z"}, "take_back": {"by": "maintainer", "maintainer": true}, "awaits_fix_of": 21841}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21841', NULL, NULL, false),
	(1002, 21844, 1019, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 11:59:37+00', '2026-12-30 11:59:37+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-30 11:59:38.110753+00', '2026-12-30 11:59:37.761552+00', true, false, '', '', '', false, NULL, false, '{}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21844', NULL, NULL, false),
	(1002, 21843, 1018, 'reporter', 'It fails', 'Details to follow.', '2026-12-30 11:59:37+00', '2026-12-30 11:59:37+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false, NULL, true, NULL, 2951800680, NULL, NULL, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21843', NULL, NULL, false),
	(1002, 21842, 1016, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 11:59:37+00', '2026-12-30 11:59:37+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-30 11:59:37.131589+00', '2026-12-30 11:59:37.198634+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"upgrade": "6.30.0", "verdict": "fixed", "original": 7945, "signature": "disk"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:37Z"}, "comment": {"gist": {"upgrade": "6.30.0", "verdict": "fixed", "original": 7945, "signature": "disk"}, "kind": "shown", "judge": "f98fed0624e313c5 3 a839d8f3", "until": "2027-01-06T11:59:37Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21842', NULL, NULL, false),
	(1002, 21845, 1021, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 11:59:38+00', '2026-12-30 11:59:38+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false, NULL, false, '{"labels": {"kind": "due", "until": "2027-01-06T11:59:38Z"}, "comment": {"kind": "due", "until": "2027-01-06T11:59:38Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21845', NULL, NULL, false);
INSERT INTO public.comments VALUES
	(1009, 1002, 21838, 'dejaplan[bot]', '', '2026-12-30 11:59:35+00', '2026-12-30 11:59:35+00', false, NULL, NULL, NULL),
	(1012, 1002, 21840, 'maintainer', '', '2026-12-30 11:59:36+00', '2026-12-30 11:59:36+00', false, NULL, NULL, NULL),
	(1013, 1002, 21840, 'dejaplan[bot]', '', '2026-12-30 11:59:36+00', '2026-12-30 11:59:36+00', false, NULL, NULL, NULL),
	(1017, 1002, 21842, 'dejaplan[bot]', '', '2026-12-30 11:59:37+00', '2026-12-30 11:59:37+00', false, NULL, NULL, NULL),
	(1020, 1002, 21844, 'dejaplan[bot]', '', '2026-12-30 11:59:37+00', '2026-12-30 11:59:37+00', false, NULL, NULL, NULL),
	(1015, 1002, 21841, 'dejaplan[bot]', '', '2026-12-30 11:59:36+00', '2026-12-30 11:59:36+00', false, NULL, NULL, NULL),
	(1022, 1002, 21841, 'maintainer', '', '2026-12-30 11:59:38+00', '2026-12-30 11:59:38+00', false, NULL, NULL, NULL);
INSERT INTO public.corrections VALUES
	(1002, 21840, false, '', 7945, false, true, 1012, '2026-12-30 11:59:36+00', '{"said": [{"at": "2026-12-30T11:59:36Z", "by": "maintainer", "verb": "duplicate", "number": 7945, "comment_id": 1012, "maintainer": true}], "start": {"ignored": false, "correction": {"wrong": false, "signature": "", "duplicate_of": 0}, "by_maintainer": false}}'),
	(1002, 21844, false, '', 0, true, true, 0, '2026-12-30 11:59:38.054513+00', '{"said": [{"at": "2026-12-30T11:59:38.054513Z", "by": "maintainer", "verb": "ignore", "maintainer": true, "request_id": 1}], "start": {"ignored": false, "correction": {"wrong": false, "signature": "", "duplicate_of": 0}, "by_maintainer": false}}'),
	(1002, 21841, true, '', 0, false, true, 1022, '2026-12-30 11:59:38+00', '{"said": [{"at": "2026-12-30T11:59:38Z", "by": "maintainer", "verb": "wrong", "comment_id": 1022, "maintainer": true}], "start": {"ignored": false, "correction": {"wrong": false, "signature": "", "duplicate_of": 0}, "by_maintainer": false}}');
INSERT INTO public.decisions VALUES
	(1002, 21838, 'fixed', 'disk', 7945, '{"verdict": "fixed", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}], "signature": "disk"}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21838, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **A disk''s size changes** (#7945).\n\nIt is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches disk: provider is google; attribute is disk", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": "disk", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 7945, "other_errors": []}', '\xede6823bb016e6e31815826da2a8bf3bb41948181af8d80b642cb0b95ccb59b7', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'f98fed0624e313c5', 3, '2026-12-30 11:59:35.900859+00', 'a839d8f3', false, 7945, NULL, NULL),
	(1002, 21839, 'none', NULL, NULL, '{"verdict": "none"}', '{"cli": null, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": [], "number": 21839, "comment": null, "reasons": ["the text shows no consistency error, and no signature matches"], "related": [], "similar": [], "verdict": "none", "canonical": null, "first_aid": [{"id": "check_and_import", "text": "If the missing object was being created, check in the service itself whether it exists. If it does not, apply again. If it does, another apply would try to create it a second time. Do not delete it, but try `terraform import`, which not every resource supports."}], "last_good": {}, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [], "duplicate_of": null, "other_errors": [{"kind": "missing_state", "attribute": null, "resource_type": "google_pool"}]}', '\x13113e1fa5fe684364b87e87a11a9deda8665d5cbd2e76f196aded2b51ca6649', '\xe548acdd60790d748ee13cb76c4e5ab7923219f690a7b4e0d7c8ffb135275794', '', 'f98fed0624e313c5', 3, '2026-12-30 11:59:36.089503+00', 'a839d8f3', false, NULL, NULL, NULL),
	(1002, 7945, 'none', NULL, NULL, '{"verdict": "none"}', '{"cli": null, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": [], "number": 7945, "comment": null, "reasons": ["the text shows no consistency error, and no signature matches"], "related": [], "similar": [], "verdict": "none", "canonical": null, "first_aid": [], "last_good": {}, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [], "duplicate_of": null, "other_errors": []}', '\x2d61765cac0fbfa380adab210a17602a6d250346d511e6cdbced96407fdcbf39', '\xac0f183c36211df238862f24e63463790ad19c10fe07d390d9febad20e97b0cf', '', 'f98fed0624e313c5', 3, '2026-12-30 11:59:36.690315+00', 'a839d8f3', false, NULL, NULL, NULL),
	(1002, 21844, 'fixed', 'disk', 7945, '{"verdict": "fixed", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}], "signature": "disk"}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21844, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **A disk''s size changes** (#7945).\n\nIt is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches disk: provider is google; attribute is disk", "provider 6.29.1 lacks the fix"], "related": [21838, 21842, 21841], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": "disk", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 7945, "other_errors": []}', '\x2fd4d2eba8ba32bc2843a3f564b591cec02e42e362ea9f87855ef5daf0a490b2', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'f98fed0624e313c5', 3, '2026-12-30 11:59:38.536664+00', 'a839d8f3', false, 7945, NULL, NULL),
	(1002, 21840, 'new', NULL, 7945, '{"verdict": "new", "symptoms": [{"now": "oz3j6s7hh3sz", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_queue", "attribute": "queue", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21840, "comment": "<!-- dejaplan -->\nThanks for the report. A maintainer has linked it to #7945. You can subscribe to #7945 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "nearly matches disk, but attribute is queue, not disk", "a maintainer linked it to #7945"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "queue", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_queue"}], "duplicate_of": 7945, "other_errors": []}', '\x855c586fd7c9bb8bf2c890bbba5a70c041fe3c6fd670cd6a7bb4b4ed1c786e6c', '\x6d4e869f7487f800fbfdec7987f05bf200d0059a10b11e05948ed6c8efdb0832', '', 'f98fed0624e313c5', 3, '2026-12-30 11:59:36.667309+00', 'a839d8f3', false, 7945, NULL, NULL),
	(1002, 21842, 'fixed', 'disk', 7945, '{"verdict": "fixed", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}], "signature": "disk"}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21842, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **A disk''s size changes** (#7945).\n\nIt is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches disk: provider is google; attribute is disk", "provider 6.29.1 lacks the fix"], "related": [21838, 21841], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": "disk", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 7945, "other_errors": []}', '\xab5c72dc9f06c5d8973c7955a918262e185b0365b8936b1deb3b617d21b75d1e', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'f98fed0624e313c5', 3, '2026-12-30 11:59:38.535651+00', 'a839d8f3', false, 7945, NULL, NULL),
	(1002, 21845, 'fixed', 'disk', 7945, '{"verdict": "fixed", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}], "signature": "disk"}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21845, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **A disk''s size changes** (#7945).\n\nIt is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches disk: provider is google; attribute is disk", "provider 6.29.1 lacks the fix"], "related": [21838, 21842, 21844, 21841], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": "disk", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 7945, "other_errors": []}', '\xd0d133e9fc0d3a2085747d38ca500120b31f9bb46a6656d35e26b1b1224acfc1', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', 'queued', 'f98fed0624e313c5', 3, '2026-12-30 11:59:38.568981+00', 'a839d8f3', false, 7945, NULL, NULL),
	(1002, 21841, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21841, "comment": null, "reasons": ["someone has corrected the bot about this issue"], "related": [21838], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": null, "other_errors": []}', '\xbe3d50e2686021c4e5b8d769b8bebc9785d6ee81e8fed3c0fb748931f6310c5e', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', 'queued', 'f98fed0624e313c5', 3, '2026-12-30 11:59:38.526542+00', 'a839d8f3', false, NULL, NULL, NULL);
INSERT INTO public.deliveries VALUES
	('ZM5CBZMPASQD577VSTCIJIJBXH', 'issues', '2026-12-30 11:59:39.980268+00', '{"dejaplan_event":"issues","action":"edited","sender":{"id":2951800680,"login":"reporter","type":"User"},"installation":{"id":1001},"repository":{"id":1002,"full_name":"hashicorp/terraform-provider-google","private":false,"archived":false,"default_branch":"main"},"issue":{"id":1018,"number":21843,"html_url":"https://github.example/hashicorp/terraform-provider-google/issues/21843","title":"It fails","body":"Terraform v1.9.5\n+ provider registry.terraform.io/hashicorp/google v6.29.1\n\nError: Provider produced inconsistent final plan\n\nWhen expanding the plan for google_disk.main to include new values learned so far during apply, provider \"registry.terraform.io/hashicorp/google\" produced an invalid new value for .disk: was cty.StringVal(\"Adisk\"), but now cty.StringVal(\"adisk\").\n\nThis is a bug in the provider, which should be reported in the provider''s own issue tracker.\n","user":{"id":2951800680,"login":"reporter","type":"User"},"state":"open","comments":0,"created_at":"2026-12-30T11:59:37Z","updated_at":"2026-12-30T11:59:39Z"}}');
INSERT INTO public.feedback OVERRIDING SYSTEM VALUE VALUES
	(1, 1002, 21840, 'new', '', 0, 'miss', '', '/dejaplan duplicate #7945', 'maintainer', true, '2026-12-30 11:59:36+00'),
	(2, 1002, 21841, 'fixed', 'disk', 7945, 'disagreement', '', '/dejaplan wrong', 'maintainer', true, '2026-12-30 11:59:38+00');
INSERT INTO public.imports VALUES
	(1002, 1, NULL, 6, '2026-12-30 11:59:35+00', '', '2026-12-30 11:59:35.544163+00');
INSERT INTO public.issue_keys VALUES
	(1002, 'attribute|google|disk', '2026-12-30 11:59:35+00', 21838),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 11:59:35+00', 21838),
	(1002, 'issue|21838', '2026-12-30 11:59:35+00', 21838),
	(1002, 'resource|google_disk', '2026-12-30 11:59:35+00', 21838),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 11:59:35+00', 21838),
	(1002, 'signature|disk|fixed', '2026-12-30 11:59:35+00', 21838),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 11:59:35+00', 21838),
	(1002, 'attribute|google|queue', '2026-12-30 11:59:36+00', 21840),
	(1002, 'exact|google_queue|queue|value_changed', '2026-12-30 11:59:36+00', 21840),
	(1002, 'issue|21840', '2026-12-30 11:59:36+00', 21840),
	(1002, 'resource|google_queue', '2026-12-30 11:59:36+00', 21840),
	(1002, 'service|google_queue|inconsistent_final_plan|value_changed', '2026-12-30 11:59:36+00', 21840),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 11:59:36+00', 21840),
	(1002, 'attribute|google|disk', '2026-12-30 11:59:37+00', 21842),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 11:59:37+00', 21842),
	(1002, 'issue|21842', '2026-12-30 11:59:37+00', 21842),
	(1002, 'resource|google_disk', '2026-12-30 11:59:37+00', 21842),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 11:59:37+00', 21842),
	(1002, 'signature|disk|fixed', '2026-12-30 11:59:37+00', 21842),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 11:59:37+00', 21842),
	(1002, 'attribute|google|disk', '2026-12-30 11:59:37+00', 21844),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 11:59:37+00', 21844),
	(1002, 'issue|21844', '2026-12-30 11:59:37+00', 21844),
	(1002, 'resource|google_disk', '2026-12-30 11:59:37+00', 21844),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 11:59:37+00', 21844),
	(1002, 'signature|disk|fixed', '2026-12-30 11:59:37+00', 21844),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 11:59:37+00', 21844),
	(1002, 'attribute|google|disk', '2026-12-30 11:59:38+00', 21845),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 11:59:38+00', 21845),
	(1002, 'issue|21845', '2026-12-30 11:59:38+00', 21845),
	(1002, 'resource|google_disk', '2026-12-30 11:59:38+00', 21845),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 11:59:38+00', 21845),
	(1002, 'signature|disk|fixed', '2026-12-30 11:59:38+00', 21845),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 11:59:38+00', 21845),
	(1002, 'attribute|google|disk', '2026-12-30 11:59:36+00', 21841),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 11:59:36+00', 21841),
	(1002, 'issue|21841', '2026-12-30 11:59:36+00', 21841),
	(1002, 'resource|google_disk', '2026-12-30 11:59:36+00', 21841),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 11:59:36+00', 21841),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 11:59:36+00', 21841);
INSERT INTO public.labels VALUES
	(1002, 21838, 'fix-released', 'ours', 'fix-released'),
	(1002, 21838, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21838, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21840, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21840, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21841, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21841, 'fix-released', 'ours', 'fix-released'),
	(1002, 21841, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21842, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21842, 'fix-released', 'ours', 'fix-released'),
	(1002, 21842, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21844, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21844, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21844, 'fix-released', 'ours', 'fix-released');
INSERT INTO public.orders VALUES
	(1012, 1002, 21840, 'maintainer', '2026-12-30 11:59:36+00', NULL, false, '', 1280260515, '[/dejaplan duplicate #7945]'),
	(1022, 1002, 21841, 'maintainer', '2026-12-30 11:59:38+00', NULL, true, '', 1280260515, '[/dejaplan wrong]');
INSERT INTO public.replies VALUES
	(1002, 21838, 1009, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21840, 1013, '<!-- dejaplan -->
Thanks for the report. A maintainer has linked it to #7945. You can subscribe to #7945 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21841, 1015, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21842, 1017, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21844, 1020, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **A disk''s size changes** (#7945).

It is fixed in `google` provider 6.30.0. You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false);
INSERT INTO public.requests OVERRIDING SYSTEM VALUE VALUES
	(1, 1002, 21844, 'maintainer', '2026-12-30 11:59:38.054513+00', '{"verb": "ignore"}', 'done', ''),
	(2, 1002, 21842, 'maintainer', '2026-12-30 11:59:39.957881+00', '{"verb": "wrong"}', 'waiting', '');
INSERT INTO public.river_job VALUES
	(46, 'scheduled', 0, 180, '2026-12-30 11:59:38.35891+00', '2026-12-30 11:59:38.350757+00', NULL, '2026-12-30 12:59:38.298765+00', 1, '{"cause": "issues.opened, delivery OKS5INTLYJNBAVAK6MPN27TZGA", "number": 21845, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 1}', 'live', '{}', NULL, NULL),
	(47, 'scheduled', 0, 180, '2026-12-30 11:59:38.447131+00', '2026-12-30 11:59:38.370452+00', NULL, '2026-12-30 12:59:38.307398+00', 1, '{"cause": "issue_comment.created, delivery IZ6P2ETTIOUYXXCCFOFMQEUMQU", "number": 21841, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 1}', 'live', '{}', NULL, NULL),
	(51, 'available', 0, 180, NULL, '2026-12-30 11:59:39.96511+00', NULL, '2026-12-30 11:59:39.96511+00', 1, '{"cause": "maintainer on the dashboard", "number": 21842, "repository_id": 1002}', NULL, NULL, 'reconcile', '{}', 'live', '{}', NULL, NULL),
	(52, 'available', 0, 180, NULL, '2026-12-30 11:59:39.980267+00', NULL, '2026-12-30 11:59:39.980267+00', 1, '{"guids": ["ZM5CBZMPASQD577VSTCIJIJBXH"]}', NULL, NULL, 'batch', '{}', 'live', '{}', NULL, NULL);
INSERT INTO public.settings VALUES
	(1002, NULL, '', false, '2026-12-30 11:59:35.341361+00', '-infinity', NULL, '', '');
INSERT INTO public.signatures VALUES
	('f98fed0624e313c5', 'disk', 'A disk''s size changes', 'hashicorp/terraform-provider-google#7945', 'disk.yaml', 'title: A disk''s size changes
canonical: hashicorp/terraform-provider-google#7945
providers: google
match: {attribute: disk}
fixed_in: {provider: 6.30.0}
examples: {match: x}');
SELECT pg_catalog.setval('public.actions_id_seq', 1012, true);
SELECT pg_catalog.setval('public.feedback_id_seq', 2, true);
SELECT pg_catalog.setval('public.requests_id_seq', 2, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 52, true);
