FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/klondike \
 && /opt/klondike/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.13-slim
RUN useradd --system --uid 10001 klondike && install -d -o klondike /data
COPY --from=build /opt/klondike /opt/klondike
ENV PATH=/opt/klondike/bin:$PATH KLONDIKE_HOST=0.0.0.0 KLONDIKE_DATA_DIR=/data
USER 10001
EXPOSE 8765
ENTRYPOINT ["klondike"]
CMD ["serve"]
