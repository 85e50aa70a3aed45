import { answerParent } from './answer.js';
import { requestAdapter } from './instance.js';

await answerParent(async () => {
  const adapter = await requestAdapter(process.argv[2] as string);
  await adapter.requestDevice({ requiredFeatures: [...adapter.features] as GPUFeatureName[] });
  return true;
});
