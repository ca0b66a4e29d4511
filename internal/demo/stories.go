package demo

import rt "github.com/dejaplan/dejaplan/internal/report/reporttest"

// A story is one bug of the sample history. None is among the bugs of the samples
// that are filed afterwards, whose outcomes it would change.
type story struct {
	repo string
	// It has so many reports, from since to until days ago.
	reports, since, until int
	// The reports show a signature's first example, or else the output.
	signature, output string
	// versions are the provider's. With none, reporters use a recent release.
	versions []string
	titles   []string
}

var stories = []story{
	{
		repo: googleRepo, reports: 22, since: 180, until: 20, signature: "google-function2-env-vars-null",
		versions: []string{"5.38.0", "5.39.0", "5.39.1", "5.40.0", "5.40.0", "5.41.0"},
		titles:   []string{"Cloud Function fails on the first apply", "environment_variables was null, but now a map", "Inconsistent plan when deploying a gen2 function"},
	},
	{
		repo: googleRepo, reports: 3, since: 18, until: 1, signature: "google-function2-env-vars-null",
		titles: []string{"Function environment variables are inconsistent again"},
	},
	{
		repo: googleRepo, reports: 14, since: 175, until: 2, signature: "google-bucket-object-source-changes-in-apply",
		titles: []string{"Bucket object hash changes during apply", "detect_md5hash is inconsistent when the zip is rebuilt", "Uploading a generated file needs two applies"},
	},
	{
		repo: googleRepo, reports: 8, since: 180, until: 60, signature: "google-cloud-run-nested-labels-unknown", versions: []string{"5.20.0", "5.23.0", "5.25.0"},
		titles: []string{"Cloud Run labels from another resource break the plan", "terraform_labels appear during apply"},
	},
	{
		repo: googleRepo, reports: 9, since: 11, until: 5,
		output: rt.Result("google_container_cluster", rt.Changed(".monitoring_config[0].datapath_mode", "advanced", "ADVANCED")),
		titles: []string{"Cluster update fails since the last release", "datapath_mode comes back in upper case", "GKE apply is inconsistent after upgrading the provider"},
	},
	{
		repo: googleRepo, reports: 13, since: 170, until: 3,
		output: rt.FinalPlan("google_bigquery_table", rt.Changed(".schema", `[{"name":"id","type":"STRING"}]`, `[{"type": "STRING", "name": "id"}]`)),
		titles: []string{"Table schema is reordered during apply", "BigQuery schema from jsonencode gives an inconsistent plan"},
	},
	{
		repo: googleRepo, reports: 5, since: 150, until: 70, output: rt.Result("google_sql_database_instance", ".settings[0].disk_size: was cty.NumberIntVal(10), but now cty.NumberIntVal(25)"),
		titles: []string{"disk_size grows by itself and fails the apply"},
	},
	{
		repo: googleRepo, reports: 1, since: 40, until: 30, output: rt.Result("google_redis_cluster", `.zone_distribution_config: was null, but now cty.StringVal("MULTI_ZONE")`),
		titles: []string{"Redis cluster fills in a zone distribution"},
	},
	{
		repo: googleRepo, reports: 4, since: 30, until: 1, output: "(see the screenshot)",
		titles: []string{"Provider produced inconsistent final plan on every run", "Provider produced inconsistent result after apply, no idea why"},
	},
	{
		repo: googleRepo, reports: 20, since: 180, until: 0, output: "Plan: 1 to add, 0 to change, 0 to destroy.",
		titles: []string{"Document the default timeouts", "Add support for the new machine types"},
	},
	{
		repo: awsRepo, reports: 24, since: 180, until: 0, signature: "aws-lambda-hash-package-rebuilt",
		titles: []string{"source_code_hash changes between plan and apply", "Lambda deploy fails in CI only", "Inconsistent final plan for a Lambda function"},
	},
	{
		repo: awsRepo, reports: 16, since: 180, until: 0, signature: "aws-tags-all-unknown-tag-values", versions: []string{"4.55.0", "4.62.0", "4.66.1", "4.67.0", "4.67.0"},
		titles: []string{"tags_all: new element has appeared", "default_tags with a computed tag fails", "Inconsistent plan with tags from a module output"},
	},
	{
		repo: awsRepo, reports: 12, since: 125, until: 90, signature: "aws-s3-lifecycle-empty-filter", versions: []string{"5.86.0"},
		titles: []string{"Lifecycle rule with an empty filter is inconsistent", "S3 lifecycle configuration broke after upgrading"},
	},
	{
		repo: awsRepo, reports: 7, since: 160, until: 0, signature: "aws-ecs-service-triggers-timestamp",
		titles: []string{"ECS triggers with timestamp() fail", "force_new_deployment gives an inconsistent plan"},
	},
	{
		repo: awsRepo, reports: 8, since: 45, until: 1,
		output: rt.Result("aws_eks_addon", rt.Changed(".service_account_role_arn", "addon-role", "arn:aws:iam::111122223333:role/addon-role")),
		titles: []string{"EKS add-on role comes back as an ARN", "Inconsistent result when creating an add-on"},
	},
	{
		repo: awsRepo, reports: 4, since: 140, until: 35, output: rt.FinalPlan("aws_msk_cluster", ".client_authentication: block count changed from 0 to 1"),
		titles: []string{"MSK client_authentication block appears during apply"},
	},
	{
		repo: googleRepo, reports: 6, since: 60, until: 2, versions: []string{"6.27.0"},
		output: rt.Crash("google", "6.27.0", rt.OutOfRange, "google/services/redis.flattenNodes resource_redis_instance.go:912 +0x1c4", rt.InRead),
		titles: []string{"Refreshing a google_redis_instance crashes the provider", "Plugin did not respond during plan"},
	},
	{
		repo: googleRepo, reports: 3, since: 25, until: 3, output: rt.Conversion("google_storage_notification", "unknown", "filter", "[]storage.filterModel"),
		titles: []string{"Value Conversion Error with a dynamic block"},
	},
}
