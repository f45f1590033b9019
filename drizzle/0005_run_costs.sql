ALTER TABLE `usage_events` ADD `model` text;--> statement-breakpoint
ALTER TABLE `usage_events` ADD `duration_ms` integer;--> statement-breakpoint
ALTER TABLE `usage_sources` ADD `retention` text;--> statement-breakpoint
ALTER TABLE `usage_sources` ADD `is_corrected` integer DEFAULT false NOT NULL;