# Gives the workers the machine's NVIDIA GPUs. It needs NVIDIA's container toolkit.
services:
  worker:
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              # Without "graphics" the toolkit leaves the Vulkan driver out.
              capabilities: [gpu, compute, graphics, utility]
