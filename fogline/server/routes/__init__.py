"""The routes that are not GraphQL: health, images, pictures, world files and the web client."""
