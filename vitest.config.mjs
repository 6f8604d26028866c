import { defineConfig } from 'vitest/config';
import { compileKernelModule, KERNEL_MODULE } from './scripts/kernel-module.mjs';

const kernel = {
  name: 'kernel',
  resolveId: (id) => (id === KERNEL_MODULE ? id : null),
  load: (id) => (id === KERNEL_MODULE ? compileKernelModule() : null),
};

export default defineConfig({
  plugins: [kernel],
  test: { include: ['test/**/*.test.mjs'], testTimeout: 120_000, hookTimeout: 120_000 },
});
