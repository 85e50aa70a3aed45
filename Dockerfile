# docker build -t wgtune .
# docker run -p 8080:8080 -v wgtune:/data -e WGTUNE_API_KEYS wgtune               # on the CPU
# docker run -p 8080:8080 -v wgtune:/data -e WGTUNE_API_KEYS --gpus all wgtune    # on NVIDIA GPUs
#
# For AMD and Intel GPUs, add: --device /dev/dri --group-add "$(stat -c %g /dev/dri/renderD128)"

# Dawn needs glibc 2.34 and the libstdc++ of GCC 12, which rules out Alpine and Debian 11.
ARG BASE_IMAGE=node:20-bookworm-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Without scripts, since "prepare" would build, and the sources come later.
RUN npm ci --ignore-scripts --include=dev --no-audit --no-fund
COPY . .
# The webgpu package ships Dawn for five platforms.
RUN npm run build \
 && npm prune --ignore-scripts --omit=dev --no-audit --no-fund \
 && find node_modules/webgpu/dist -mindepth 1 -maxdepth 1 ! -name "linux-$(node -p process.arch)" -exec rm -r {} +
RUN WGTUNE_CACHE_DIR=/var/cache/wgtune WGTUNE_SOFTWARE_ADAPTER=swiftshader node --input-type=module \
      -e "import { provideSoftwareAdapter } from './dist/hosts/node/software/index.js'; await provideSoftwareAdapter(console.log)"

FROM ${BASE_IMAGE}
# NVIDIA's container toolkit mounts the Vulkan driver, but not these libraries, which the driver needs.
# Mesa has the drivers for AMD and Intel. Dawn rejects its lavapipe of Debian 12, so SwiftShader is the fallback.
# tini reaps the runner processes that a killed worker leaves.
RUN apt-get update \
 && apt-get install -y --no-install-recommends libvulkan1 libegl1 libglvnd0 libxext6 mesa-vulkan-drivers tini \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node /data
WORKDIR /app
COPY --from=build /var/cache/wgtune /var/cache/wgtune
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/examples examples
COPY --from=build /app/package.json /app/job.schema.json /app/LICENSE ./

# Without "graphics" the toolkit leaves the Vulkan driver out.
ENV NVIDIA_DRIVER_CAPABILITIES=compute,graphics,utility \
    NODE_ENV=production \
    HOST=0.0.0.0 \
    PORT=8080 \
    WGTUNE_DATA_DIR=/data \
    WGTUNE_CACHE_DIR=/var/cache/wgtune
# The image's "node" user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["tini", "--"]
CMD ["node", "dist/cli/main.js", "serve"]
