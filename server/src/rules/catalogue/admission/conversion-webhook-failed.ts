import { named } from '../../../facts/subject';
import type { Rule } from '../../rule';

export const conversionWebhookFailed: Rule = {
  id: 'conversion-webhook-failed',
  title: 'A conversion webhook failed',
  meaning:
    'The webhook that converts this kind between API versions failed, so reads and writes that need a conversion fail. The watch cache retries and logs each time, so a few requests can write many records.',
  nextStep: "Check the Service and pods named in the CRD's spec.conversion.",
  headline: ({ subject, reason }) => [
    `The conversion webhook${subject ? ` for ${subject.name}` : ''} fails`,
    reason,
  ],
  sample:
    'E0314 09:00:00.000001       1 cacher.go:476] cacher (widgets.acme.test): unexpected ListAndWatch error: conversion webhook for acme.test/v2, Kind=Widget failed: Post "https://hook.acme.svc:443/admit?timeout=10s": service "hook" not found; reinitializing...',
  severity: 'error',
  course: 'once',
  comesInEpisodes: true,
  follows: ({ quotation: { service } }) => (service ? [service] : []),
  reads: {
    pattern: /conversion webhook for \S+ Kind=\w+ (?:failed|returned)/,
    subject: named('Kind', /conversion webhook for \S+ Kind=(\w+)/),
  },
};
