FROM python:3.13-slim
RUN apt-get update && apt-get install -y --no-install-recommends stockfish && rm -rf /var/lib/apt/lists/*
COPY . /source
ARG EXTRAS=anthropic
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[$EXTRAS]" && rm -r /source \
    && useradd --uid 1000 --create-home calcgate && install -d -o calcgate /data /profiles
USER calcgate
ENV CALCGATE_HOME=/data CALCGATE_PROFILES=/profiles
VOLUME ["/data", "/profiles"]
EXPOSE 8000
ENTRYPOINT ["calcgate"]
CMD ["serve", "--host", "0.0.0.0"]
